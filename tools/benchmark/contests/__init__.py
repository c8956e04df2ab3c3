"""One module for each family of models, holding CONTESTS: ours against scikit-learn's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

# A lesson's worth of rows, 100 times that, and more for the models whose time grows in proportion.
SIZES = (200, 20_000, 100_000)


@dataclass(frozen=True)
class Contest:
    name: str
    ours: Callable[[], Any]
    # Set up to reach the same accuracy, by its quickest solver that does.
    theirs: Callable[[], Any]
    # X and y with a given number of rows.
    data: Callable[[np.random.Generator, int], tuple[Any, Any]]
    sizes: tuple[int, ...] = SIZES
