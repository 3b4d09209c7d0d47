"""Play through the controller with no screen, and note all that it shows, says and asks."""

from gamerack import console, qt, tui
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import FrontEnd
from gamerack.core.control.panel import words_of
from gamerack.core.control.viewer import Viewer
from gamerack.core.run.run import Launch
from gamerack.core.worker import ImmediateScheduler
from gamerack.plugins import discovery

WINDOW, FULL_SCREEN, CONSOLE = qt.TRAITS, tui.TRAITS, console.TRAITS


class Headless(FrontEnd):
    def __init__(self, game, data, seed=None, traits=WINDOW, scheduler=None):
        self.waits, self.said, self.drawn, self.narrated = [], [], [], []
        self.page = self.viewer = self.choice = self.prompt = self._watched = None
        self.scheduler = scheduler or ImmediateScheduler(self.waits.append)
        self.traits = traits
        self.controller = Controller(Launch(discovery.find(game), data, seed), self, self.scheduler)
        self.run = self.controller.run
        self.scheduler.is_busy = lambda: self.controller.worker.busy
        self.memory, self.close = self.run.memory, self.controller.close
        self.controller.start()

    @property
    def play(self):
        return self.run.play

    @property
    def lines(self):
        return self.controller.lines

    @property
    def words(self):
        return words_of(self.controller)

    @property
    def buttons(self):
        return [one.label for one in self.words.buttons if one]

    @property
    def place(self):
        return self.controller.places.place.name

    def press(self, label):
        self.follow(next(one for one in self.words.buttons if one and one.label == label))

    @property
    def finished(self):
        """The endings of this run's games."""
        return self.controller._endings.finished

    def action(self, word):
        return next(one for one in self.run.game.actions if one.word == word)

    def settle(self):
        """Let timed steps and storing finish."""
        self.scheduler.run()
        assert not self.controller.fault, self.said

    def move(self, *requests):
        for request in requests:
            self.controller.play(request)
            self.settle()

    def type(self, *lines):
        """Returns what was said in answer."""
        start = len(self.said)
        for line in lines:
            self.controller.type_line(line)
            self.settle()
        return "\n".join(self.said[start:])

    def do(self, *commands):
        for command in commands:
            self.controller.do(command)
            self.settle()

    def follow(self, suggestion):
        self.controller.follow(suggestion)
        self.settle()

    def new_game(self, setup=None):
        self.run.new_game(setup)
        self.controller.show_again()
        self.settle()

    def review(self):
        self.type("review")
        return self.viewer.review

    def draw(self, change, narration=""):
        self.drawn.append(change)
        self.narrated += [narration] if narration else []

    def tell(self, text):
        self.said.append(text)

    def explain(self, explanation):
        self.said += explanation.lines

    def open_page(self, sheet):
        self.page = sheet

    def show_place(self):
        here = self.controller.places.here
        if here and here.sheet:
            self.page = here.sheet
        elif here and here.replay and here is not self._watched:
            self._watched = here
            self.open_viewer(*here.replay)

    def open_viewer(self, play, note=None):
        self.viewer = Viewer(self.run, play, self.scheduler, lambda: None, lambda: None)
        self.viewer.start(note)

    def offer(self, choice, decline):
        self.choice = choice

    def ask(self, prompt):
        self.prompt = prompt

    def withdraw_questions(self):
        self.choice = self.prompt = None
