"""One Householder reflection at a time. LAPACK chains them in `triangles.triangulate`."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg

from course_utils.algorithms.arrays import Array, as_matrix, as_vector


def mirror_for(a: ArrayLike) -> Array:
    """The v whose mirror sends a to the first axis."""
    v = as_vector(a, "a").copy()
    v[0] += np.copysign(linalg.norm(v), v[0])
    return v


def reflect(B: ArrayLike, v: ArrayLike) -> Array:
    """Each column of B, reflected in the mirror perpendicular to v."""
    B, v = as_reflection(B, v)
    return np.asarray(B - 2 * np.outer(v, v @ B) / (v @ v))


def as_reflection(B: ArrayLike, v: ArrayLike) -> tuple[Array, Array]:
    """Columns, and a direction among them, scaled exactly so that vᵀv cannot overflow."""
    B, v = as_matrix(B, "B"), as_vector(v, "v")
    if len(v) != len(B):
        raise ValueError(f"v has {len(v)} entries but B has {len(B)} rows. They must be equal.")
    if not v.any():
        raise ValueError("v is zero, so no mirror is perpendicular to it.")
    return B, np.ldexp(v, -np.frexp(np.abs(v).max())[1])
