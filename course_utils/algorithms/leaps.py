"""Fewer steps for SMO, by an occasional leap of Newton's method on many multipliers at once.

SMO soon finds roughly which multipliers lie on an edge of the box, and then spends most of its
steps zigzagging among the rest, the free ones. Their best values solve one linear system. A leap
is kept only if it raises W, and only `smo` decides when the problem is solved.
"""

import numpy as np
from scipy.linalg.lapack import dposv

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.kernels import Gram
from course_utils.algorithms.smo import Solution, smo, step_limit

# Up to _FEW multipliers, a leap takes them all. Up to _TINY, it is cheap enough to come first.
_TINY, _FEW = 64, 256
# The most multipliers in a leap, whose matrices then take 8 MB each.
_MOST = 1024
_NEWTON_STEPS = 40


def smo_with_leaps(
    gram: Gram,
    targets: Array,
    low: Array,
    high: Array,
    tolerance: float = 1e-3,
    max_steps: int | None = None,
) -> Solution:
    """Runs of `smo` with leaps between them. Each Newton step in a leap counts as a step."""
    (row, diagonal, block), m = gram, len(targets)
    limit, steps, free, has_circled = step_limit(max_steps, m), 0, 0, False
    beta, gradient = np.zeros(m), targets.astype(float)
    if m <= _TINY:
        K, b = block(np.arange(m)), float(targets.sum()) / m
        beta, steps = leap(K, beta, gradient, b, low, high, tolerance, limit)
        gradient -= beta.dot(K)
    while True:
        # A run takes about as long as a leap, and the runs lengthen, in case the leaps are failing.
        run = min(30 + free // 2 + free**3 // (50 * (m + 2000)) + steps // 10, limit - steps)
        found = smo(row, diagonal, targets, low, high, tolerance, run, start=(beta, gradient))
        steps += found.steps
        if found.outcome != "out of steps" or steps >= limit:
            return Solution(beta, found.b, steps, found.outcome)
        chosen, free = _unsettled(beta, gradient - found.b, low, high, is_dragging=steps > m)
        if len(chosen):
            K, before, box = block(chosen), beta[chosen], (low[chosen], high[chosen])
            if has_circled and free <= _TINY:
                after, taken = creep(K, before, gradient[chosen], *box, tolerance, limit - steps)
            else:
                after, taken = leap(
                    K, before, gradient[chosen], found.b, *box, tolerance, limit - steps
                )
                has_circled = after is before or taken == _NEWTON_STEPS
            beta[chosen], steps, moved = after, steps + taken, after != before
            for i, change in zip(chosen[moved].tolist(), (after - before)[moved], strict=True):
                gradient -= change * row(i)


def _unsettled(
    beta: Array, pull: Array, low: Array, high: Array, is_dragging: bool
) -> tuple[Array, int]:
    """The free multipliers with those most nearly pulled off an edge, and how many are free.

    None is chosen if a leap would be too large. Nor is any if it would leave out most of those
    that must move, unless SMO is dragging on.
    """
    inwards = np.where(beta == low, pull, np.where(beta == high, -pull, np.inf))
    free = int(np.count_nonzero(inwards == np.inf))
    size = len(beta) if len(beta) <= _FEW else min(free + free // 3 + 48, len(beta), _MOST)
    if free > size or (np.count_nonzero(inwards > 0) > 2 * size and not is_dragging):
        return np.arange(0), min(free, _MOST)
    return np.argpartition(-inwards, size - 1)[:size], free


@np.errstate(all="ignore")  # An overflow fails the last test, and the leap is dropped.
def leap(
    K: Array,
    beta: Array,
    gradient: Array,
    b: float,
    low: Array,
    high: Array,
    tolerance: float,
    max_steps: int,
) -> tuple[Array, int]:
    """Multipliers in the box with the same sum and a W no lower, and the Newton steps taken.

    Each step holds some multipliers on their edges, and solves for b and the rest. Those that
    leave the box are held in the next step, and those that are pulled inwards are released.
    """
    m, width = len(beta), float(high[0] - low[0])
    spread = float(K.trace() / m - K.sum() / m**2)  # The examples' variance in feature space.
    targets, total = gradient + K.dot(beta), beta.sum()
    sides = np.ones((2, m))
    slopes, ones = sides
    trial, pull, damping, last_free, steps = beta, gradient - b, spread / 20, b"", 0
    while steps < min(max_steps, _NEWTON_STEPS) and spread > 0:
        nudged = trial + pull * (1e-3 / spread)
        free = ((low < nudged) & (nudged < high)).nonzero()[0]
        if len(free) == 0:
            break
        if free.tobytes() == last_free:  # The edges look right, so only the damping is in the way.
            if np.abs(pull[free]).max() < tolerance / 2:
                break
            damping /= 100
        trial, last_free = np.minimum(np.maximum(trial, low), high), free.tobytes()
        np.subtract(targets, K.dot(trial), out=slopes)
        system, right = K.take(free, 0).take(free, 1), sides.take(free, 1)
        # K may be singular. The brake keeps the step to about the box's width even then.
        force = right[0] - b
        brake = (force.dot(force) / len(free)) ** 0.5 / (2 * width)
        system.ravel()[:: len(free) + 1] += damping + brake
        _, solved, failed = dposv(system.T, right.T, overwrite_a=True)
        if failed:
            break
        # The step is the first column less b times the second, with the b that restores the sum.
        uphill, level = right[1].dot(solved)
        b = (uphill + ones.dot(trial) - total) / level
        trial[free] += solved.dot((1.0, -b))
        pull, damping, steps = targets - K.dot(trial) - b, damping / 2, steps + 1
    return _if_better(K, trial, beta, gradient, low, high), steps


@np.errstate(all="ignore")
def creep(
    K: Array,
    beta: Array,
    gradient: Array,
    low: Array,
    high: Array,
    tolerance: float,
    max_steps: int,
) -> tuple[Array, int]:
    """As `leap`, but one multiplier joins or leaves the free ones at a time, and W rises each time.

    Leaps go round in circles when the features' scales are far apart. This does not.
    """
    trial, slopes, steps = beta.copy(), gradient.copy(), 0
    free = np.flatnonzero((low < beta) & (beta < high))
    while steps < min(max_steps, 4 * len(beta)) and 0 < len(free) <= 2 * _TINY:
        pull, steps = slopes - slopes[free].mean(), steps + 1
        if np.abs(pull[free]).max() < tolerance / 4:
            inwards = np.where(np.where(pull > 0, trial < high, trial > low), np.abs(pull), 0)
            if inwards.max() < tolerance / 2:
                break
            free = np.append(free, inwards.argmax())
        # The first free multiplier balances the rest, which leaves no constraint to solve with.
        rows = K[free[1:]] - K[free[0]]
        system = rows[:, free[1:]] - rows[:, free[:1]]
        system.flat[:: len(free)] += 1e-14 * K.diagonal()[free].max()  # A flat way ends at an edge.
        _, solved, failed = dposv(system, pull[free[1:]] - pull[free[0]])
        if failed:
            break
        move = np.append(-solved.sum(), solved)
        edges = np.where(move > 0, high[free], low[free])
        room = np.where(move != 0, (edges - trial[free]) / move, np.inf)
        first = room.argmin()
        trial[free] += min(1, room[first]) * move
        slopes -= min(1, room[first]) * solved.dot(rows)
        if room[first] <= 1:
            trial[free[first]], free = edges[first], np.delete(free, first)
    return _if_better(K, trial, beta, gradient, low, high), steps


def _if_better(K: Array, trial: Array, beta: Array, gradient: Array, *box: Array) -> Array:
    trial = _into_box(trial, beta, *box)
    move = trial - beta
    return trial if 0 < move.dot(gradient - K.dot(move) / 2) < np.inf else beta


def _into_box(trial: Array, beta: Array, low: Array, high: Array) -> Array:
    """Clip to the box. If the sum is then not β's, shorten the moves on the heavy side."""
    trial = np.minimum(np.maximum(trial, low), high)
    move = trial - beta
    if abs(excess := move.sum()) > 1e-12 * np.abs(trial).sum():
        heavy = move * np.sign(excess) > 0
        trial[heavy] -= move[heavy] * (excess / move[heavy].sum())
        return np.asarray(np.clip(trial, low, high))
    return trial
