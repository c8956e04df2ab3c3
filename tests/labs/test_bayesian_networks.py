import numpy as np

from course_utils import load, plots
from course_utils.algorithms.conditional_tables import ancestral_sample, learn_table
from course_utils.algorithms.d_separation import blocks
from course_utils.graphs import BayesianNetwork
from course_utils.labs import bayesian_networks as labs
from tests.helpers import drag, drawn

clinic = BayesianNetwork.from_rows(load("asia_cpts"))


def click(lab, *names, places=labs.CLINIC):
    for name in names:
        drag(lab, lab.figure.axes[0], places[name])
    return lab.readout


def test_tuberculosis_explains_the_xray_away():
    lab = labs.evidence(clinic)
    assert "P(lung = yes) = 0.489" in click(lab, "xray")
    assert "P(lung = yes) = 0.371" in click(lab, "asia")
    assert "P(lung = yes) = 0.055" in click(lab, "tub")
    assert "impossible: P(tub = yes, either = no)" in click(lab, "either", "either")
    assert "P(either = yes) = 1.000" in click(lab, "either")


def test_paths_open_and_close_as_the_lesson_says():
    lab = labs.paths(clinic, blocks)
    for clicks, opened in [
        (["xray"], 1),
        (["xray", "either"], 1),
        (["either", "dysp"], 2),
        (["lung", "bronc"], 0),
    ]:
        readout = click(lab, *clicks)
        assert len(drawn(lab, lab.figure.axes[0], plots.FOCUS)) == 1 + opened  # And the legend's.
        assert ("independent" in readout) == (opened == 0)
    lab.set(pair=("xray", "dysp"), clicked=frozenset({"tub", "lung"}))
    assert ": open" in lab.readout and "independent" in lab.readout


def test_the_order_changes_the_cost_but_not_the_answer():
    lab = labs.elimination(clinic, "dysp")
    order = "either", "asia", "tub", "xray", "lung", "smoke", "bronc"
    readout = click(lab, *order, places=labs.CLINIC_RING)
    assert "64 entries" in readout and "0.435971" in readout
    lab.reset()
    for _ in range(8):
        lab.press("Take the cheapest")
    assert "far: 8 entries" in lab.readout and "0.435971" in lab.readout


def test_the_rarest_row_is_learned_last():
    lab = labs.learning(clinic, ancestral_sample, learn_table)
    lab.set(patients=10_000)
    assert "worst row is either | lung yes, tub yes" in lab.readout
    learned, truth = (drawn(lab, lab.figure.axes[0], c)[0] for c in (plots.MODEL, plots.BEST))
    assert np.median(np.abs(learned - truth)[:, 0]) < 0.02


def test_every_state_of_a_three_state_variable_is_reported():
    network = BayesianNetwork()
    network.add("scan", {"clear": 0.5, "unsure": 0.3, "tumour": 0.2})
    readout = labs.evidence(network).readout
    assert "P(scan = unsure) = 0.300, P(scan = tumour) = 0.200" in readout
