"""Waiting for the engine, which on the very first start has to be compiled."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from math import exp
from typing import TYPE_CHECKING

from tetris.client.app import App
from tetris.client.drawing.canvas import CENTRE, Area, Canvas
from tetris.client.drawing.theme import ACCENT, SOFT, TEXT
from tetris.client.drawing.widgets import bar, card, hint_row, key_list
from tetris.client.scenes.message import Message
from tetris.client.scenes.scene import Scene
from tetris.sitting import words

if TYPE_CHECKING:
    from tetris.sitting.sitting import Sitting

    OpenGame = Callable[[], Sitting]

_USUAL_SECONDS = 7  # The compiler reports no progress, so the bar only slows as it nears the end.


def draw_progress(canvas: Canvas, app: App, area: Area) -> None:
    note = "Preparing: the first start compiles the engine, once" if app.loader.compiling else "Preparing…"
    canvas.text(note, area.middle, area.y, 15, SOFT, False, CENTRE)
    waited = round(app.clock() - app.opened, 1)  # Drawing ten times a second leaves the processor to the compiler.
    bar(canvas, area._replace(y=area.y + 18, height=6), 1 - exp(-waited / _USUAL_SECONDS), ACCENT)


class SlowOpening(Message):
    """A game that takes long to open is opened beside the window, which stays responsive."""

    message: str

    def __init__(self, app: App, open_game: "OpenGame", then: "Callable[[OpenGame], object]") -> None:
        """`then` gets a function that returns the sitting, or raises what went wrong."""
        super().__init__(app, self.message)
        worker = ThreadPoolExecutor(1)
        self._result, self._then, self._taken = worker.submit(open_game), then, False
        worker.shutdown(wait=False)

    def update(self) -> None:
        if self._result.done():
            self._taken = True
            self.app.pop()
            self._then(self._result.result)

    def leave(self) -> None:
        if not self._taken:
            self._result.add_done_callback(self._cancel_if_opened)

    def _cancel_if_opened(self, result: "Future[Sitting]") -> None:
        if not result.exception():
            self.cancel(result.result())

    def cancel(self, sitting: "Sitting") -> None:
        """The player left before the game had opened."""
        sitting.recorder.close()


class Restoring(SlowOpening):
    title, message = "Restoring", "A long game takes a moment."


class MakingTwin(SlowOpening):
    title, message = "Making your twin", "It is learning from your latest moves."

    def cancel(self, sitting: "Sitting") -> None:
        super().cancel(sitting)
        sitting.recorder.path.unlink(missing_ok=True)


class Preparing(Scene):
    title = "Preparing"

    def __init__(self, app: App, then: Callable[[], object]) -> None:
        super().__init__(app)
        self._then = then

    def update(self) -> None:
        if self.app.ready:
            self.app.pop()
            self._then()

    def draw(self, canvas: Canvas) -> None:
        canvas.text("Get ready", canvas.page.middle, canvas.page.title_y, 38, TEXT, True, CENTRE)
        canvas.text(words.TAGLINE, canvas.page.middle, canvas.page.title_y + 42, 17, SOFT, False, CENTRE)
        area = canvas.page.body.cut_top(30)[1].cut_bottom(60)[1].centred(420, 410)
        card(canvas, area)
        key_list(canvas, self.key_hints(), area.inset(26))
        draw_progress(canvas, self.app, area._replace(y=area.bottom + 34))
        hint_row(canvas, ((self.caps("back"), "Back"),), canvas.page.middle, canvas.page.footer_y, CENTRE)
