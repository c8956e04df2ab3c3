import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

from course_utils import plots
from course_utils.algorithms.selection import misclassified, squared_error
from course_utils.labs import your_own_data as labs
from course_utils.labs.your_own_data.rules import Judge
from course_utils.labs.your_own_data.scales import Scale
from tests.helpers import drag, drawn, frame


def words(text):
    return np.array(list(text), dtype=object)


def test_names_and_values_are_not_read_as_mathematics():
    X = pd.DataFrame({"x": [1.0, 2, np.nan], r"$\no$ <b>": [r"$\a$", "<i>", "<i>"]})
    lab = labs.columns(X, pd.Series([1.0, 2, 3], name=r"$\bad$"))
    assert "not drawn: 1" in lab.readout
    lab.set(name=r"$\no$ <b>")
    frame(lab)
    assert r"$\no$ <b>" in lab.readout
    assert r"\$\no\$ <b>" in [text.get_text() for text in lab.figure.axes[0].texts]


def test_a_cut_gives_each_side_and_the_gaps_their_own_mean():
    X = pd.DataFrame({"x": [0, 1, 9, 10, np.nan]})
    lab = labs.columns(X, pd.Series([1.0, 3, 7, 11, 8], name="y"))
    drag(lab, lab.figure.axes[0], (0.5, 0.5))
    assert "a constant 12.8, your cut 2," in lab.readout


def test_a_dragged_line_parts_what_no_cut_can():
    X = pd.DataFrame({"a": [0.0, 0, 6, 4, 10, 10], "b": [0.0, 6, 0, 10, 4, 10]})
    lab = labs.columns(X, pd.Series(words("nnnyyy"), name="y"))
    drag(lab, lab.figure.axes[1], (0.1, 0.3), (0.1, 0.9))
    drag(lab, lab.figure.axes[1], (0.3, 0.1), (0.9, 0.1))
    assert "your line 0. " in lab.readout and "Best" not in lab.readout
    lab.set(reveal=True)
    assert "Best cut 0.167; best line in 36 directions 0. " in lab.readout


@pytest.mark.parametrize("y", [words("nnnnyynnnn"), np.array([0.0, 0, 0, 0, 1, 1, 0, 0, 0, 0])])
def test_a_cut_can_isolate_a_category_from_the_middle_of_the_alphabet(y):
    lab = labs.columns(pd.DataFrame({"x": words("aabbccddee")}), pd.Series(y, name="y"))
    lab.set(reveal=True)
    assert float(lab.readout.split("Best cut ")[1].split(";")[0]) == pytest.approx(0, abs=1e-12)


def test_ticks_are_written_out_and_never_rounded():
    assert Scale(np.array([2e5, 2.7e6])).names[-1] == "2M"
    assert Scale(np.array([123_449.0, 123_472])).names[0] == "123,450"
    assert "123455" in Scale(np.array([123_449.0, 123_466])).names


def test_the_best_cut_is_scikit_learns_stump():
    x, noise = np.random.default_rng(0).normal(size=(2, 60))
    x = x.round(1)
    y = x**3 + noise
    judge = Judge(y)
    stump = DecisionTreeRegressor(max_depth=1).fit(x[:, None], y).predict(x[:, None])
    assert judge.error(x - judge.best_cut(x)[1]) == pytest.approx(np.mean((stump - y) ** 2))


def test_gaps_are_filled_with_the_mean_of_the_rest():
    lab = labs.filling()
    lab.set(share=0.5, largest=True)
    [known], [filled] = (drawn(lab, lab.figure.axes[0], c) for c in (plots.DATA, plots.MODEL))
    assert len(filled) == 150 and known[:, 0].mean() < -0.5
    np.testing.assert_allclose(filled[:, 0], known[:, 0].mean())


def test_predictions_run_across_and_the_truth_up():
    y = np.array([1.0, 2, 6])
    lab = labs.held_out(y, {"double": 2 * y}, squared_error, "error")
    [points] = drawn(lab, lab.figure.axes[0], plots.MODEL)
    scale = Scale(np.r_[y, 2 * y])
    np.testing.assert_allclose(points, np.c_[scale.place(2 * y), scale.place(y)])
    assert "13.7" in lab.readout


@pytest.fixture
def game():
    predictions = {"baseline": words("a" * 10), "p": words("bbaaabbbba"), "q": words("baaaabbbaa")}
    X = pd.DataFrame({"x": np.arange(10.0)})
    lab = labs.held_out(words("aaaaabbbbb"), predictions, misclassified, "error rate", X)
    lab.set(model="p")
    return lab


def test_mistakes_can_be_ringed_toured_and_clicked(game):
    game.set(shared=True)
    assert "It misses 3. Missed by every rival: 2." in game.readout
    for row in (1, 9, 0):
        game.press("Next mistake")
        assert game["row"] == row
    drag(game, game.figure.axes[0], (0.25, 0.75))
    assert game["row"] == 9 and "Its neighbours: a (3), b (4)." in game.readout


@pytest.mark.parametrize("c", [10, 30])
def test_many_classes_each_have_a_line_of_a_table_whose_cells_can_be_toured(c):
    y = np.array([f"{k:02}" for k in range(c)] * 3, dtype=object)
    predicted = y.copy()
    predicted[[c - 1, 2 * c - 1]] = y[c - 2]
    X = pd.DataFrame({"x": y.astype(float)})
    lab = labs.held_out(y, {"p": predicted, "q": y}, misclassified, "error rate", X)
    table, strips = lab.figure.axes
    assert [label.get_text() for label in table.get_yticklabels()] == list(y[:c])
    for row in (c - 1, 2 * c - 1, c - 1):
        drag(lab, table, (1 - 1.5 / c, 1 - 0.5 / c))
        assert lab["row"] == row and "Its cell counts 2;" in lab.readout
    assert [len(part.get_paths()) for part in table.collections[:2]] == [c, 1]
    own, taken_for = (drawn(lab, strips, colour)[0][:, 0] for colour in plots.GROUPS[:2])
    np.testing.assert_allclose(
        [own, taken_for],
        Scale(X["x"].to_numpy()).place(X["x"].to_numpy())[[[c - 1] * 3, [c - 2] * 3],],
    )
    lab.set(shared=True)
    frame(lab)
    assert "Its cell counts 0;" in lab.readout
    assert not any(part.get_paths() for part in table.collections)


def test_a_dealt_row_is_hidden_until_it_is_guessed(game):
    for _ in range(10):
        game.press("Deal me a row")
        assert "This row is" not in game.readout
        assert not drawn(game, game.figure.axes[0], plots.DATA)
        drag(game, game.figure.axes[0], (0.5, 0.25))
    assert "Rows dealt: 10. Your error rate is 0.5, and the model's 0.3." in game.readout
    game.press("Deal me a row")
    assert game["is_hidden"] and not game["guesses"]


@pytest.mark.parametrize(
    "y", [np.arange(24.0), words("ab" * 12), np.array([f"$\\{i // 2}$" for i in range(24)], object)]
)
def test_both_labs_draw_any_kind_of_column(y):
    X = pd.DataFrame(
        {"empty": np.nan, "same": 1e20, "one": "a", "many": [f"level {i}" for i in range(24)]}
    )
    lab = labs.columns(X, pd.Series(y, name="y"))
    for name in X:
        lab.set(name=name, second=name, reveal=True)
        frame(lab)
        assert "nan" not in lab.readout
    loss = squared_error if y.dtype.kind == "f" else misclassified
    lab = labs.held_out(y, {"perfect": y}, loss, "error", X)
    for button in ("Next mistake", "Deal me a row"):
        lab.press(button)
        frame(lab)
    drag(lab, lab.figure.axes[0], (0.5, 0.5))
    assert lab.readout.endswith("the model's 0.")
