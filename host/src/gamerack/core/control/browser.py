"""Open the host's own pages, and the viewer, once what they show has been read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from gamerack.api import Answer, Played, Question, Refused, Sheet
from gamerack.core.commands import HOW_TO_RESUME, Builtin, ByLevel, Callback, typed_number
from gamerack.core.control.front_end import Change, Messages, Prompt
from gamerack.core.control.places import Places
from gamerack.core.pages import games, halls, help, statistics
from gamerack.core.pages.progress import LevelInView, read_progress, with_advice
from gamerack.core.records import replays
from gamerack.core.records.results import Ending, ranked_games
from gamerack.core.run.run import Run
from gamerack.core.worker import Check, Group, Worker
from gamerack.game.play import Play, never
from gamerack.language import tr, tr_in


class Browser:
    """Reads off the front end's thread, as the database may be large or locked."""

    def __init__(
        self,
        run: Run,
        messages: Messages,
        worker: Worker,
        places: Places,
        finished: Sequence[Ending],
    ) -> None:
        self._run, self._messages, self._worker = run, messages, worker
        self._front, self._places, self._finished = messages.front, places, finished
        self._in_view = LevelInView()
        self._check: Check = never  # that of the advice's present step

    def hall(self, first: str = "") -> None:
        read = partial(halls.hall_sheet, self._run, self.watch_stored, first=first)
        self._worker.run(Group.LOOKUP, read, self._front.open_page)

    def bests(self) -> None:
        self._open(partial(halls.bests_sheet, self._run, self.watch_stored))

    def clear_halls(self, cleared: bool) -> None:
        def change(_: Check) -> str:
            count = self._run.results.set_cleared(cleared)
            if cleared:
                return tr("The halls are cleared. Type restore to bring them back.")
            return tr("The halls are restored.") if count else tr("Nothing to restore.")

        self._worker.run(Group.STORE, change, self._messages.say)

    def progress(self, level: str = "") -> None:
        """Open Progress. The game's advice joins it as it comes, until the player leaves."""
        run = self._run
        if run.traits.scrolls:
            run.memory.upgrade()
            self._open(partial(statistics.statistics_sheet, run.game, run.results))
            return

        def show(found: tuple[ByLevel, list[Played]]) -> None:
            buttons = [
                Callback(label=tr("Hall of fame"), call=partial(self.hall, found[0].level)),
                Callback(label=tr("Open a replay"), call=self.choose_replay),
            ]
            room = [halls.quiet(" ")] if run.game.advice else []  # so that the page keeps still
            page, games = replace(found[0], buttons=buttons, aside=room), found[1]
            run.note_results(len(ranked_games(run.game, games)))
            self._places.show(page, Builtin.STATISTICS)
            if advise := run.game.advice:
                context = run.context()(lambda: self._check())
                self._advise(page, advise(games, context))

        self._worker.cancel(Group.REPLAY, Group.STUDY)
        self._places.enter(Builtin.STATISTICS)
        choose = partial(self._in_view.choose, level)
        read = partial(read_progress, run, choose, self.progress, self.watch_stored)
        self._worker.run(Group.LOOKUP, read, show)

    def _advise(self, page: ByLevel, advice: Iterator[Sheet]) -> None:
        def step(check: Check) -> Sheet | None:
            self._check = check
            return next(advice, None)

        def show(sheet: Sheet | None) -> None:
            if sheet and any(one.page is Builtin.STATISTICS for one in self._places.stops):
                self._places.show(with_advice(page, sheet), Builtin.STATISTICS)
                self._advise(page, advice)

        self._worker.run(Group.STUDY, step, show)

    def session_sheet(self) -> Sheet:
        return games.session_sheet(self._run, self._finished, self.watch_stored)

    def saved_games(self, resume: Callable[[str], None], number: str = "") -> None:
        first = typed_number(number, HOW_TO_RESUME) or 1
        self._open(partial(games.saved_games_sheet, self._run, resume, first))

    def recent_games(self, number: str = "") -> None:
        """List the finished games, or watch the one that has this number in that list."""
        at = typed_number(number, tr("Type recent, or recent and a number from that list."))
        if at is not None:
            self._watch(partial(games.recent_game, self._run, at))
        elif self._run.traits.scrolls:
            self._open(partial(games.recent_games_sheet, self._run, self.watch_stored))
        else:
            self.progress()

    def help(self, word: str = "") -> None:
        if self._run.traits.scrolls:
            lines = self._front.lines_in_view()
            sheet = help.commands_sheet(self._run.game, word, lines, self._run.spoken)
        else:
            sheet = help.help_sheet(self._run.game, self._run.traits, self._front.key_names())
        self._worker.cancel(Group.LOOKUP, Group.REPLAY)
        self._places.enter(Builtin.HELP)
        self._places.show(sheet, Builtin.HELP)

    def review(self, number: str = "") -> None:
        """Watch the game in progress, which assists; or before its first move, the last game."""
        refusal = tr("Type review, or review and the number of one of its notes.")
        run, note = self._run, typed_number(number, refusal)
        run.refuse_if_paused()
        ended = [one.result for one in self._finished if one.result.result != "abandoned"]
        if ended and not (run.play.moved or run.play.practice or run.traits.scrolls):
            self.watch_stored(ended[-1].ending)  # a stray key may have dealt the next board
            return
        if not run.play.timeline.moves:
            raise Refused(tr("There are no moves to review yet."))
        if note == 0:
            raise Refused(tr("The review has no note {number}.", number=0))
        assists = bool(run.game.rules.review or run.game.tests_memory)

        def watch() -> None:
            if assists:
                run.assist(tr_in("assisted by", "the review"), "review")
                self._front.draw(Change.WORDS)
            self._watch(replays.game_so_far(run.play), note or 0)

        self._messages.ask_first(tr("A review tells of hidden things.") if assists else "", watch)

    def choose_replay(self) -> None:
        # Translators: a noun: the file that holds a replay.
        question = Question(text=tr("Replay file"), answer=Answer.FILE)
        title = tr("Open a replay")
        self._front.ask(Prompt(title, question, lambda name: self.watch_file(Path(name))))

    def watch_file(self, path: Path) -> None:
        """Watch the game in a file, or list its games if it has several."""

        def show(found: list[Play]) -> None:
            if len(found) == 1:
                self._places.watch(found[0])
            else:
                self._places.show(games.file_sheet(self._run.game, found, self._places.watch))

        load = partial(replays.games_in_file, self._run.plugin, self._run.folder, path)
        self._worker.cancel(Group.LOOKUP)
        self._worker.run(Group.REPLAY, load, show)

    def watch_stored(self, ending: str) -> None:
        def load(check: Check) -> Play:
            results = self._run.results
            which = results.first_ending(ending) or ending  # a game's id stands for its first
            return replays.stored_game(self._run.plugin, results, which, check)

        self._watch(load)

    def _watch(self, load: Callable[[Check], Play], note: int | None = None) -> None:
        self._worker.cancel(Group.LOOKUP)  # the last thing that was asked for wins
        self._worker.run(Group.REPLAY, load, lambda play: self._places.watch(play, note))

    def _open(self, read: Callable[[Check], Sheet]) -> None:
        self._worker.cancel(Group.REPLAY)
        self._worker.run(Group.LOOKUP, read, self._places.show)
