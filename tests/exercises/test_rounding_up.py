import pytest

from course_utils.exercises import judge


@pytest.mark.parametrize("answer", [198, 198.06, 198.0698, 198.07, 198.1])
def test_a_bound_left_unrounded_is_told_to_round_up(answer):
    verdict = judge("25.perfect_rule", answer)
    assert verdict.status == "wrong" and "round up" in verdict.message.lower()
