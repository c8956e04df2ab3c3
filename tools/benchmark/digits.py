"""The 45 linear digit machines beside libsvm and Weka, and the memory of SVC on 30,000 rows."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import arff
from sklearn import svm
from sklearn.preprocessing import minmax_scale

from course_utils.datasets import load
from course_utils.models.svm import SVC
from tools.benchmark.timing import in_turns

COLUMNS = ("Measure", "Ours", "Theirs", "Ratio")

# Two overlapping classes, so that there are enough support vectors to fill the kernel cache.
_LARGE_FIT = """
import numpy as np
from {module} import SVC

rng = np.random.default_rng(2027)
y = rng.integers(2, size=30_000)
X = rng.normal(size=(30_000, 10)) + y[:, None]
SVC().fit(X, y).predict(X)
# getrusage would report the parent's peak, if that is higher.
print(1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
"""


def rows(only: str) -> Iterator[tuple[str, ...]]:
    libsvm, weka = (f"45 linear machines, against {rival} (s)" for rival in ("libsvm", "Weka"))
    if only in libsvm or only in weka:
        train = load("optdigits_train").to_numpy()
        X, y = minmax_scale(train[:, :-1]), train[:, -1]
        ours, theirs = in_turns([partial(M(kernel="linear").fit, X, y) for M in (SVC, svm.SVC)])
        if only in libsvm:
            yield _row(libsvm, ours, theirs)
        if only in weka and shutil.which("weka"):
            yield _row(weka, ours, _weka_seconds())
    memory = "Peak memory on 30,000 rows, against libsvm (GB)"
    if only in memory and sys.platform == "linux":
        yield _row(memory, _peak_gigabytes("course_utils.models"), _peak_gigabytes("sklearn.svm"))


def _row(name: str, ours: float, theirs: float) -> tuple[str, ...]:
    return name, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}"


def _weka_seconds() -> float:
    """The median of the build times that Weka reports, which leave out starting Java."""
    train = load("optdigits_train")
    attributes = [*((name, "INTEGER") for name in train.columns[:-1]), ("digit", [*"0123456789"])]
    table = {"relation": "digits", "attributes": attributes, "data": train.to_numpy().tolist()}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "digits.arff")
        file.write_text(arff.dumps(table), "utf-8")
        smo = [
            "weka",
            "-c",
            "weka.classifiers.functions.SMO",
            "--",
            "-t",
            str(file),
            "-no-cv",
            "-o",
        ]
        reports = [_output(smo) for _ in range(3)]
    times = re.findall(r"Time taken to build model: ([\d.]+)", "".join(reports))
    if not times:
        raise RuntimeError(f"Weka reported no build time. It said:\n{reports[0]}")
    return median(map(float, times))


def _peak_gigabytes(module: str) -> float:
    """Of a whole new process, imports included."""
    return int(_output([sys.executable, "-c", _LARGE_FIT.format(module=module)])) / 1e9


def _output(command: list[str]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout
