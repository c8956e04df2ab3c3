"""What a notebook needs to know of the libraries that its kernel has."""

import math
from importlib import metadata

from packaging.requirements import Requirement
from packaging.version import Version

from course_utils import datasets


def check_environment() -> None:
    """Print what is missing or too old, or that nothing is."""
    problems = []
    for requirement in map(Requirement, metadata.requires("ml-groundwork") or []):
        if requirement.marker is not None:
            continue
        installed = next(iter(metadata.distributions(name=requirement.name)), None)
        if installed is None:
            problems.append(f"{requirement.name} is not installed.")
        elif not requirement.specifier.contains(installed.version, prereleases=True):
            problems.append(f"The course needs {requirement}, but has {installed.version}.")
    if not datasets.names():
        problems.append("The data sets are missing.")
    if problems:
        print(*problems, "Start the course with `python3 start.py` to put this right.", sep="\n")
    else:
        print("Every library is installed and recent enough, and the data sets are in place.")


def logistic_penalty(strength: float) -> dict[str, float]:
    """The keyword that gives scikit-learn's `LogisticRegression` the penalty λ = `strength`."""
    if Version(metadata.version("scikit-learn")).release >= (1, 10):
        return {"alpha": strength}
    return {"C": 1 / strength if strength else math.inf}
