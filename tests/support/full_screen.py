"""The full screen without a terminal: keys go in one at a time, and the screen is read as text."""

from gamerack.core.run.run import Launch
from gamerack.plugins import discovery
from gamerack.tui import controls
from gamerack.tui.front import FullScreen
from gamerack.tui.screen import screen
from support.threads import Threads


class Keyboard:
    def __init__(self, game, data, seed=None, size=(80, 24), board=None):
        self.scheduler, self.size, self.has_left = Threads(), size, False
        launch = Launch(discovery.find(game), data, seed)
        self.front = FullScreen(launch, self.scheduler, lambda: None, self._leave)
        self.controller = self.front.controller
        self.run = self.controller.run
        self.scheduler.is_busy = lambda: any(
            one and one.worker.busy for one in (self.controller, self.front.viewer)
        )
        options = [(one, str(board)) for one in self.run.game.actions if board and one.option]
        self.controller.start(options)
        self.scheduler.run()

    def _leave(self):
        self.has_left = True

    def close(self):
        self.front.close_viewers()
        self.controller.close()

    @property
    def play(self):
        return self.run.play

    @property
    def text(self):
        lines = screen(self.front, *self.size)
        return "\n".join("".join(part for _, part in line).rstrip() for line in lines)

    def press(self, *keys, wait=True):
        for key in keys:
            self.controller.attempt(controls.press, self.front, key)
            if wait:
                self.scheduler.run()
        assert not self.controller.fault, self.text
        return self.text

    def type(self, *lines, wait=True):
        for line in lines:
            self.press(":", *line, "enter", wait=wait)
        return self.text
