"""Lesson 32's own cells, run on other targets and other files."""

import numpy as np
import pandas as pd
import pytest

from course_utils import Lab, load
from course_utils.resources import NOTEBOOKS
from tests.helpers import frame
from tests.notebooks.test_stored import cells

PRICE = r"$\oops$ <b>price"


def run(**settings):
    names = {"__name__": "lesson"}
    for cell in cells(NOTEBOOKS / "32_your_own_data.ipynb", "code"):
        if "lab" in cell.metadata.get("tags", ()):
            lab = eval(cell.source, names)
            assert isinstance(lab, Lab)
            frame(lab)
        elif "exercise" not in cell.metadata.get("tags", ()):
            exec(cell.source, names)
        if cell.source.startswith("FILE ="):
            names.update(settings)
    return names


def saved(table, folder):
    table.to_csv(folder / "mine.csv", index=False)
    return folder / "mine.csv"


def test_the_penguins_exercise_the_imputation_and_give_a_steady_learning_curve():
    found = run()
    assert found["has_gap"].sum() > 30 and np.isfinite(found["prepare"].transform(found["X"])).all()
    assert (found["training"] < found["validation"]).all()


def test_a_file_is_never_blanked_even_if_it_holds_the_penguins(tmp_path, monkeypatch):
    mine = load("penguins").dropna().reset_index(drop=True)
    monkeypatch.chdir(tmp_path)
    path = saved(mine, tmp_path).rename(tmp_path / "penguins.csv")
    before = path.read_bytes()
    found = run(FILE="penguins.csv")
    pd.testing.assert_frame_equal(found["table"], mine, check_dtype=False)
    assert not found["has_gap"].any() and path.read_bytes() == before


def test_a_regression_beats_its_baseline_and_agrees_with_scikit_learn(capsys):
    found = run(TARGET="body_mass_g")
    assert not found["classifying"] and found["losses"].mean() < found["constant"] / 4
    assert found["X"].index.intersection(found["X_test"].index).empty
    np.testing.assert_allclose(found["theirs"], found["predictions"][found["chosen"]])
    assert "numbers agree: True" in capsys.readouterr().out


def test_an_awkward_file_gets_a_word_for_each_trouble(tmp_path, capsys):
    rng = np.random.default_rng(0)
    x = rng.normal(size=120)
    label = np.where(x > 0, r"$\up$", "<i>down").astype(object)
    label[:3], label[3:12] = ["rare", "rarer", "rarest"], None
    table = {
        "row": np.arange(120),
        PRICE: np.where(rng.random(120) < 0.1, np.nan, x),
        "note": [f"remark number {i}" for i in range(120)],
        "day": pd.date_range("2020-01-01", periods=120),
        "site": "north",
        "label": label,
    }
    found = run(FILE=saved(pd.DataFrame(table), tmp_path), TARGET="label")
    assert found["features"] == [PRICE] and found["losses"].mean() < found["constant"]
    said = capsys.readouterr().out
    for word in ["identifier,", "free text", "date,", "constant", "too rare", "without are left"]:
        assert word in said


def test_a_tiny_file_of_categories_with_a_whole_target(tmp_path, capsys):
    table = pd.DataFrame({"colour": ["red", "blue"] * 12, "grade": [1, 2] * 12})
    assert run(FILE=saved(table, tmp_path), TARGET="grade")["losses"].mean() == 0
    said = capsys.readouterr().out
    for word in ["tiny sample", "whole numbers", "no numeric feature", "gives the target away"]:
        assert word in said


def test_a_large_file_is_sampled(tmp_path, capsys):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(15_000, 2)), columns=["x", "y"])
    found = run(FILE=saved(table, tmp_path), TARGET="y")
    assert found["m"] == 5000 and found["chosen"] == "baseline"
    said = capsys.readouterr().out
    assert "random sample of 5,000" in said and "SVM sits out" in said


@pytest.mark.parametrize(
    ("rows", "target", "message"),
    [(8, "sex", "too few"), (40, "Sex", "no column 'Sex'"), (40, "species", "one value only")],
)
def test_a_hopeless_request_is_refused_with_its_cause(tmp_path, rows, target, message):
    with pytest.raises(ValueError, match=message):
        run(FILE=saved(load("penguins")[:rows], tmp_path), TARGET=target)


@pytest.mark.parametrize(("width", "message"), [(302, "Over 300 features"), (1001, "1,001 col")])
def test_a_wide_file_is_refused_before_any_model_is_fitted(tmp_path, width, message):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(24, width))).add_prefix("x")
    with pytest.raises(ValueError, match=message):
        run(FILE=saved(table, tmp_path), TARGET="x0")


def test_the_settings_can_answer_a_question_about_the_file(tmp_path):
    table = pd.DataFrame({"day": "01.02.2020", "x": np.arange(40) / 3, "y": np.arange(40) / 7})
    found = run(FILE=saved(table, tmp_path), TARGET="y", OPTIONS={"dayfirst": True})
    assert found["table"]["day"][0] == pd.Timestamp("2020-02-01")
