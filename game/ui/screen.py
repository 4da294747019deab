"""What the loop asks of a screen."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from game.ui.kit.canvas import Canvas

if TYPE_CHECKING:
    from game.ui.app import App


class Screen(ABC):
    """One page of the game. Only the topmost on the stack is updated, and hears the player."""

    dialog = False
    """Whether the screen below shows round it."""
    home = ""
    """If leaving a battle leads back to it, the label of the button that does so."""

    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw everything, and say through the canvas what the mouse and the keys do."""

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns whether anything moved, and so needs drawing."""
        return False

    def draw_moving(self, canvas: Canvas) -> bool:
        """Draw only what `update` or a pan has moved, over the last frame. Returns False if that will not do."""
        return False

    def resumed(self) -> None:  # noqa: B027
        """The screen above it has closed."""

    def closed(self) -> None:  # noqa: B027
        """It has left the stack."""

    def may_quit(self) -> bool:
        """Asked when the player closes the window. A screen with unsaved work opens a dialog and says no."""
        return True

    def close(self) -> None:
        self.app.remove(self)
