"""The contours of Gaussians in the plane."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.gaussian import cholesky_root
from course_utils.plots.colours import GROUPS

# The closing NaN lifts the pen between one ring and the next.
_ANGLES = np.append(np.linspace(0, 2 * np.pi, 73), np.nan)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def rings(
    ax: Axes,
    means: Array,
    covariances: Array,
    distances: Sequence[float] = (1, 2, 3),
    names: Sequence[str] | None = None,
    colours: Sequence[str] = GROUPS,
) -> None:
    """Ellipses at some Mahalanobis distances from each class's mean, in that class's colour."""
    circles = np.vstack([distance * _CIRCLE for distance in distances])
    for k, (mean, covariance) in enumerate(zip(means, covariances, strict=True)):
        outline = mean + circles @ cholesky_root(covariance).T
        ax.plot(*outline.T, color=colours[k], lw=1.4, label=names[k] if names else None)
