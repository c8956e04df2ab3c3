"""Many short labels as one artist, which paints dozens in the time that `ax.text` takes for one."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from course_utils.plots.colours import DATA


def lettering(
    ax: Axes, places: ArrayLike, texts: Iterable[object], *, color: Any = DATA, size: float = 12
) -> None:
    """Each text centred on its row of `places`. `color` is one colour, or one for each."""
    letters = PathCollection(
        [_outline(str(text)) for text in texts],
        offsets=np.reshape(places, (-1, 2)),
        offset_transform=ax.transData,
        facecolors=color,
        linewidths=0,
        zorder=5,
    )
    letters.set_transform(Affine2D().scale(size / 72) + ax.figure.dpi_scale_trans)
    ax.add_collection(letters, autolim=False)


@lru_cache(maxsize=1024)
def _outline(text: str) -> Path:
    if not text.strip():
        return Path(np.empty((0, 2)))
    signed = re.sub(r"(?<!\w)-(?=[\d.]|$)", "−", text)  # A hyphen in a name is not a minus.
    path = TextPath((0, 0), signed.replace("$", r"\$"), size=1)
    # The vertex that closes an outline is a placeholder, and need not lie on the letter.
    across = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY, 0]
    return path.transformed(Affine2D().translate(-(across.min() + across.max()) / 2, -0.36))
