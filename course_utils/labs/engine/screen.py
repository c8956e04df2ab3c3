"""The widget that shows a lab's frames and reports the pointer. Its other half is screen.js."""

import io
from pathlib import Path

import anywidget
import traitlets
from PIL import Image

_HERE = Path(__file__).parent
_FROM_BROWSER = {"sync": True, "echo_update": False}


class Screen(anywidget.AnyWidget):
    _esm = (_HERE / "screen.js").read_text("utf-8")
    _css = (_HERE / "screen.css").read_text("utf-8")

    alt = traitlets.Unicode().tag(sync=True)
    width = traitlets.Int().tag(sync=True)
    # Where the pointer does something: left, bottom, right and top, as fractions of the picture.
    targets = traitlets.List(traitlets.List(traitlets.Float())).tag(sync=True)

    frame = traitlets.Bytes().tag(sync=True)
    serial = traitlets.Int().tag(sync=True)
    readout = traitlets.Unicode().tag(sync=True)
    failed = traitlets.Bool().tag(sync=True)
    # Seconds until the next step while playing, or 0.
    pace = traitlets.Float().tag(sync=True)
    # The number of the last pointer event dealt with.
    handled = traitlets.Int().tag(sync=True)

    # Every pointer event after `handled`, as [number, phase, x, y]. ipywidgets drops all but the
    # latest value while the kernel is busy, so the latest value has to hold them all.
    pointer = traitlets.List(traitlets.Any()).tag(**_FROM_BROWSER)
    # The serial of the frame after which the browser wants a sharper picture.
    sharpen = traitlets.Int(-1).tag(**_FROM_BROWSER)


def jpeg(image: Image.Image) -> bytes:
    """Several times quicker to encode than PNG. Full colour resolution keeps thin lines clean."""
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=90, subsampling=0)
    return encoded.getvalue()
