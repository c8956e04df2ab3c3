"""`Lab`: a matplotlib picture that answers its controls and the pointer."""

import inspect
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, TypeVar

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from course_utils.errors import describe
from course_utils.labs.engine.controls import Player, nearest_allowed, slider
from course_utils.labs.engine.lifetime import close_when_cell_reruns
from course_utils.labs.engine.painter import Painter
from course_utils.labs.engine.pointer import Drag, Event, Gestures
from course_utils.labs.engine.view import View, close_widgets
from course_utils.plots.output import DPI

Function = TypeVar("Function", bound=Callable[..., Any])


class Lab:
    """An interactive picture.

    `alt` says what the picture shows. Each further keyword names a control, or any other value
    that the lab remembers and Reset restores. Draw what never changes on `lab.figure`, and the
    rest in a function decorated with `lab.draw`.
    """

    def __init__(self, alt: str, /, *, figsize: tuple[float, float] = (9, 4), **inputs: Any):
        self.alt = alt
        # 4.1 inches come to 409.99… pixels, and the last row would never be restored.
        width, height = ((round(inches * DPI) + 1e-6) / DPI for inches in figsize)
        self.figure = Figure(figsize=(width, height), dpi=DPI)
        self.controls: dict[str, widgets.Widget] = {}
        self.buttons: dict[str, Callable[[], None]] = {}
        self.gestures = Gestures()
        self.pace = 0.0
        # Widget callbacks and cells can run on different threads.
        self.lock = threading.RLock()
        self._stored: dict[str, Any] = {}
        self._initial: dict[str, Any] = {}
        self._painter = Painter(self.figure)
        self._draw: Callable[[], str | None] = lambda: None
        self._backdrop: Callable[[], None] = lambda: None
        self._backdrop_inputs: list[str] = []
        self._backdrop_is_due = self._scene_is_due = True
        self._is_changing = self._is_closed = False
        self._readout = ""
        self._error: Exception | None = None
        self._handler_error: Exception | None = None
        self._player: str | None = None
        self._view: View | None = None
        for name, value in inputs.items():
            self._add_input(name, value)
        self.buttons["Reset"] = self.reset
        close_when_cell_reruns(self.close)

    # Describing a lab

    def draw(self, function: Function) -> Function:
        """Decorate the function that draws each frame and returns the read-out.

        Its parameters name the inputs that it needs. What it draws lasts for one frame.
        """
        self._draw, _ = self._bind(function)
        self._scene_is_due = True
        return function

    def backdrop(self, function: Function) -> Function:
        """Decorate a function whose drawing lasts until one of its parameters changes."""
        self._backdrop, self._backdrop_inputs = self._bind(function)
        self._backdrop_is_due = self._scene_is_due = True
        return function

    def button(self, label: str) -> Callable[[Function], Function]:
        """Decorate a function, without parameters, that a button calls."""

        def register(function: Function) -> Function:
            self.buttons[label] = function
            self.buttons["Reset"] = self.buttons.pop("Reset")
            return function

        return register

    def seed_button(self, label: str = "Draw again") -> None:
        """Add a button that moves the input `seed` on, for a fresh random sample."""
        self._require_inputs(["seed"])
        self.button(label)(lambda: self.set(seed=self["seed"] + 1))

    def on_drag(self, ax: Axes) -> Callable[[Function], Function]:
        """Decorate a function that gets a `Drag` at each press, move and release on a plot."""

        def register(function: Function) -> Function:
            self.gestures.handlers[ax] = function
            return function

        return register

    def on_click(self, ax: Axes) -> Callable[[Function], Function]:
        """Decorate a function that gets a `Drag` at each press on a plot."""

        def register(function: Function) -> Function:
            self.on_drag(ax)(lambda drag: function(drag) if drag.phase == "press" else None)
            return function

        return register

    def drag_points(self, ax: Axes, name: str) -> None:
        """Let the reader drag the rows of an input that holds an array of (x, y) points."""

        @self.on_drag(ax)
        def move(drag: Drag) -> None:
            points = np.array(self[name], dtype=float)
            row = drag.pick(points)
            if row is not None and drag.phase == "move":
                points[row] = drag.x, drag.y
                self.set(**{name: points})

    def axes3d(self, *position: Any, turn: int = -60, tilt: int = 30) -> Any:
        """Add 3-D axes, which turn by dragging or by the sliders `turn` and `tilt`."""
        ax = self.figure.add_subplot(*position, projection="3d", computed_zorder=False)
        if "turn" not in self.controls:
            self._add_input("turn", slider("turn (°)", -180, 180, turn))
            self._add_input("tilt", slider("tilt (°)", 0, 90, tilt))
        grabbed = [turn, tilt]

        @self.on_drag(ax)
        def rotate(drag: Drag) -> None:
            if drag.phase == "press":
                grabbed[:] = self["turn"], self["tilt"]
            inches = (
                np.subtract(drag.fractions[-1], drag.fractions[0]) * self.figure.get_size_inches()
            )
            new_turn, new_tilt = grabbed - 50 * inches
            self.set(turn=(new_turn + 180) % 360 - 180, tilt=new_tilt)

        return ax

    # Working a lab, as the page does

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value if name in self.controls else self._stored[name]

    def set(self, **values: Any) -> None:
        """Change inputs, and draw one frame for all of them."""
        self._require_inputs(values)
        with self._changing():
            for name, value in values.items():
                if name in self.controls:
                    self.controls[name].value = nearest_allowed(self.controls[name], value)
                else:
                    self._stored[name] = value
                    self._note_change(name)

    def reset(self) -> None:
        with self._changing():
            self.pace = 0.0
            self._stored.update(deepcopy({name: self._initial[name] for name in self._stored}))
            for name, control in self.controls.items():
                if isinstance(control, Player):
                    control.max = max(control.max, self._initial[name])
                control.value = self._initial[name]
            self._backdrop_is_due |= any(name in self._stored for name in self._backdrop_inputs)

    def press(self, label: str) -> None:
        """Press a button."""
        self._handle(self.buttons[label])

    def point(self, events: Iterable[Event]) -> None:
        """Deal with pointer events."""
        self._handle(lambda: self.gestures.feed(events))

    def tick(self) -> None:
        """Take the next step, if Play is on."""
        if self.pace:
            self._handle(self._advance)

    @property
    def readout(self) -> str:
        """What the picture shows, in words; or what went wrong."""
        error = self.error
        return self._readout if error is None else describe(error)

    @property
    def error(self) -> Exception | None:
        self._update_scene()
        return self._handler_error or self._error

    def picture(self, scale: int = 1) -> Image.Image:
        """The current frame. Copy it to keep it beyond the next one."""
        with self.lock:
            self._update_scene()
            try:
                return self._painter.paint(scale)
            except Exception as error:  # Some faults, such as bad mathtext, only show in painting.
                self._error = error
                width, height = self.figure.get_size_inches() * DPI * scale
                return Image.new("RGB", (round(width), round(height)), "white")

    def close(self) -> None:
        """Take the lab off the page and free its memory."""
        with self.lock:
            if self._view is not None:
                self._view.close()
            close_widgets(*self.controls.values())
            # IPython's output history may hold on to the lab itself.
            self.figure = Figure()
            self._painter, self.gestures, self._view = Painter(self.figure), Gestures(), None
            self._draw = self._backdrop = lambda: None
            self.controls, self.buttons, self._stored, self._initial = {}, {}, {}, {}
            self._is_closed = True

    def _ipython_display_(self) -> None:
        if self._is_closed:
            print("This lab was replaced when the cell that made it ran again.")
            return
        with self.lock:
            self._view = self._view or View(self)
            self._view.show()

    def _add_input(self, name: str, value: Any) -> None:
        if not isinstance(value, widgets.ValueWidget):
            self._stored[name], self._initial[name] = deepcopy(value), deepcopy(value)
            return
        self.controls[name], self._initial[name] = value, value.value
        value.observe(lambda _: self._note_change(name), "value")
        if isinstance(value, Player):
            self._player = name
            self.buttons |= {"Play": self._play, "Step": self._step}

    def _require_inputs(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._initial:
                known = ", ".join(self._initial) or "none"
                raise ValueError(f"This lab has no input {name!r}. Its inputs are: {known}.")

    def _bind(self, function: Callable[..., Any]) -> tuple[Callable[[], Any], list[str]]:
        names = list(inspect.signature(function).parameters)
        self._require_inputs(names)
        return lambda: function(**{name: self[name] for name in names}), names

    def _note_change(self, name: str) -> None:
        with self._changing():
            self._backdrop_is_due |= name in self._backdrop_inputs

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Gather every change made within the block into one frame."""
        with self.lock:
            if self._is_changing:
                yield
                return
            self._is_changing, self._handler_error = True, None
            try:
                yield
            finally:
                self._is_changing, self._scene_is_due = False, True
                if self._view is not None:
                    self._view.refresh()

    def _handle(self, action: Callable[[], None]) -> None:
        """An exception in a widget's callback would show nowhere, so show it in the lab."""
        with self._changing():
            try:
                action()
            except Exception as error:
                self._handler_error, self.pace = error, 0.0

    def _update_scene(self) -> None:
        with self.lock:
            if not self._scene_is_due or self._is_changing:
                return
            # Drawing may adjust a control, such as a player's length, without a second frame.
            self._is_changing, self._error = True, None
            try:
                self._run_drawing_functions()
            except Exception as error:
                self._error, self.pace = error, 0.0
            finally:
                self._is_changing = self._scene_is_due = False

    def _run_drawing_functions(self) -> None:
        painter = self._painter
        for ax in self.figure.axes:
            if ax.name == "3d" and "turn" in self.controls:
                painter.aim(ax, self["tilt"], self["turn"])
        if self._backdrop_is_due:
            with painter.replacing(painter.backdrop):
                self._backdrop()
            self._backdrop_is_due = False
        with painter.replacing(painter.moving):
            self._readout = str(self._draw() or "")

    def _play(self) -> None:
        control = self.controls[str(self._player)]
        self.pace = 0.0 if self.pace else control.seconds_per_step
        if self.pace and control.value == control.max:
            control.value = control.min

    def _step(self) -> None:
        control = self.controls[str(self._player)]
        self.pace = 0.0
        control.value = control.min if control.value == control.max else control.value + 1

    def _advance(self) -> None:
        control = self.controls[str(self._player)]
        control.value += 1
        if control.value == control.max:
            self.pace = 0.0
