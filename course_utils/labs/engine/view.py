"""A lab on the page: its controls, buttons and screen, and what the browser asks of it."""

from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.display import display

from course_utils.labs.engine.screen import Screen, jpeg
from course_utils.plots.output import DPI, SHARP, show_image

if TYPE_CHECKING:
    from course_utils.labs.engine.lab import Lab

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# The style is saved with the notebook. On reopening, it hides the dead widget's "model not found".
_CAPTION = (
    '<div class="groundwork-caption">{readout}<br><i>Run the cell to work this lab.</i>'
    f"<style>.jp-OutputArea-child:has(.jupyter-widgets, [data-mime-type='{WIDGET_VIEW}'])"
    ":has(+ * + * .groundwork-caption):not(:has(.groundwork-lab)) {{display: none}}</style></div>"
)


class View:
    def __init__(self, lab: "Lab") -> None:
        self.lab = lab
        self.screen = Screen(alt=lab.alt, width=round(lab.figure.get_figwidth() * DPI))
        self.screen.observe(self._on_pointer, "pointer")
        self.screen.on_msg(self._on_request)
        self.screen.observe(self._on_rest, "sharpen")
        self.buttons = {label: widgets.Button(description=label) for label in lab.buttons}
        for label, button in self.buttons.items():
            button.on_click(lambda _, label=label: lab.press(label))
        self.row = widgets.HBox([*lab.controls.values(), *self.buttons.values()])
        self.box = widgets.VBox([self.row.add_class("groundwork-controls"), self.screen])
        self.box.add_class("groundwork-lab")

    def show(self) -> None:
        """Display the lab and, apart from it, a picture and caption that outlive the kernel."""
        lab = self.lab
        image = lab.picture(SHARP)
        boxes = [ax.get_position() for ax in lab.gestures.handlers]
        self.screen.targets = [[float(edge) for edge in box.extents] for box in boxes]
        self._send(jpeg(image))
        model = {"model_id": self.box.model_id, "version_major": 2, "version_minor": 0}
        display({WIDGET_VIEW: model, "text/plain": ""}, raw=True)
        show_image(image, lab.alt)
        caption = _CAPTION.format(readout=escape(lab.readout).replace("\n", "<br>"))
        display({"text/html": caption, "text/plain": lab.readout}, raw=True)

    def refresh(self, scale: int = 1) -> None:
        self._send(jpeg(self.lab.picture(scale)))

    def close(self) -> None:
        close_widgets(self.box, self.row, self.screen, *self.buttons.values())

    def _send(self, frame: bytes) -> None:
        lab, screen = self.lab, self.screen
        with screen.hold_sync():
            screen.frame = frame
            screen.readout, screen.failed = lab.readout, lab.error is not None
            screen.pace = lab.pace
            screen.serial += 1
        if "Play" in self.buttons:
            self.buttons["Play"].description = "Pause" if lab.pace else "Play"

    def _on_pointer(self, change: Any) -> None:
        fresh = [event for event in change.new if event[0] > self.screen.handled]
        if fresh:
            with self.screen.hold_sync():
                self.screen.handled = fresh[-1][0]
                self.lab.point([tuple(event[1:]) for event in fresh])

    def _on_request(self, _widget: Screen, content: Any, _buffers: Any) -> None:
        """Play asks for frames by serial, so a lab shown twice does not run at double speed."""
        with self.lab.lock:
            if content.get("advance", 0) > self.screen.serial:
                self.lab.tick()

    def _on_rest(self, change: Any) -> None:
        with self.lab.lock:
            if change.new == self.screen.serial:
                self.refresh(SHARP)


def close_widgets(*closing: widgets.Widget) -> None:
    """ipywidgets keeps every widget, with its layout and style, until each one is closed."""
    for widget in closing:
        for part in (widget, widget.layout, getattr(widget, "style", None)):
            if part is not None:
                part.close()
