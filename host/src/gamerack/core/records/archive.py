"""Save each game as it is played, and count it as it ends or is left, so that none is lost."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gamerack.api import Game, Outcome, Refused
from gamerack.core.records.results import Ending, end_game, open_results
from gamerack.core.worker import Check, Task
from gamerack.game.play import Play, rebuild, unique_id
from gamerack.game.record import Kind, header_line
from gamerack.language import tr, tr_in
from gamerack.storage.folder import Folder
from gamerack.storage.json_files import claim, note_shown, was_shown
from gamerack.storage.saved import OpenFile, SavedGame, SavedGames, SaveState, Slot

_NONE = tr("There is no saved game to resume.")
_COPY = "copy"  # the word of the assist that makes a game a copy; it is stored


class Archive:
    """Saves the game in progress, and stores each game's result. `store` runs the slow parts."""

    def __init__(
        self,
        game: Game[Any],
        folder: Folder,
        store: Callable[[Task[None]], None],
        tell: Callable[[Ending], None],
    ) -> None:
        self._game, self._folder, self._store, self._tell = game, folder, store, tell
        self.results = open_results(game, folder)
        self._end = partial(end_game, game, folder, self.results)
        self._saved = SavedGames(folder)
        self.boards = BoardWatch(folder)
        self._file: OpenFile | None = None
        self._bytes_written = 0
        self._torn = False
        self._found = self._saved.slots()
        # Held whole, so that the offer stands whatever another run does with the file.
        self.offered = self._saved.interrupted(self._found)
        self._uncounted = [slot for slot in self._found if slot.standing is SaveState.OPEN]

    def tidy(self) -> None:
        """Finish what a killed run left undone."""
        for slot in self._found:
            if slot.standing is SaveState.ENDED:
                self._count_from_file(slot)

    # The game in progress

    def follow(self, play: Play) -> None:
        """Bring the saved file of the game in progress up to date."""
        self.boards.follow(play)
        if not play.is_worth_saving:
            return
        if play.started:
            uncounted, self._uncounted = self._uncounted, []
            for slot in reversed(uncounted):
                self._count_from_file(slot)
        self._write(play)

    def count_win(self, play: Play) -> None:
        """Count a game that is won and goes on. The player is asked nothing until it ends."""
        if not play.practice:
            now = play.snapshot()
            self._store(Task(lambda _: self._end(now, False), lambda _: None))

    def finish(self, play: Play) -> None:
        """Count a game that is over, or given up for good. Its file goes once that is stored."""
        self.follow(play)
        if play.practice:
            return
        slot = self._release(SaveState.ENDED)
        self._count(play, settled=True, once_safe=slot and partial(self._saved.remove, slot))

    def leave(self, play: Play, keep: bool, for_practice: bool) -> None:
        """Count a game that the player is leaving for another, and with `keep`, save it too."""
        if play.is_first_attempt and not play.started:
            self._release(SaveState.UNSTARTED)
            return
        if not (play.started and play.is_worth_saving) or play.status.over:
            self._discard()
            return
        play.pause(True)
        play.happen(Kind.CLOCK)
        if not keep:
            self.finish(play)
            return
        self._write(play)
        slot = self._release(SaveState.OPEN)  # it is not counted until the result is stored
        if for_practice:  # then it is only put by, as if the program had ended
            if slot:
                self._uncounted.append(slot)
                self.offered = SavedGame(slot, play.record)
            return

        def mark_and_tidy() -> None:
            if slot:
                self._saved.mark(slot, SaveState.LEFT)
            self._saved.tidy()

        self._count(play, settled=False, once_safe=mark_and_tidy)

    def close(self, play: Play) -> None:
        """Save the game in progress for another run."""
        if play.status.over or not play.is_worth_saving:
            return
        play.pause(True)
        play.happen(Kind.CLOCK)
        self._write(play)
        if self._file and (slot := self._release(self._file.slot.standing)):
            self._saved.flush(slot)
            self._saved.tidy()
        if play.status.outcome is Outcome.WON:
            self.count_win(play)

    # The others

    def kept(self) -> list[Slot]:
        """List the saved games, the one left last first. This is slow; any thread may do it."""
        slots = [slot for slot in self._saved.slots() if slot.standing is not SaveState.ENDED]
        slots += self._saved.older()
        if (offered := self.offered) and all(slot.id != offered.slot.id for slot in slots):
            slots.insert(0, offered.slot)
        return slots

    def read(self, slot: Slot) -> SavedGame | None:
        offered = self.offered
        return offered if offered and offered.slot.id == slot.id else self._saved.read(slot)

    def find(self, which: int | str | None) -> SavedGame:
        """Find a saved game by its number or id; by default the one offered, or the last left."""
        if which is None and (offered := self.offered):
            return offered
        slots = self.kept()
        wanted = (one for at, one in enumerate(slots, 1) if which in (None, at, one.id))
        if found := next(filter(None, map(self.read, wanted)), None):
            return found
        if slots and isinstance(which, int):
            # Translators: "resume list" is a command, which stays in English.
            why = tr("There is no saved game {number}; resume list numbers them.", number=which)
            raise Refused(why)
        raise Refused(tr("That game is no longer saved.") if isinstance(which, str) else _NONE)

    def unfinished_attempt(self, once: str) -> str | None:
        """Find the id of the saved first attempt under a key. Refuses if a run has it open."""
        if (slot := self._saved.attempts().get(once)) is None:
            return None
        if all(slot.id != one.id for one in self._saved.slots()):
            raise Refused(
                # Translators: "that" is a board on which only the first attempt counts.
                tr("Your first attempt at that is open in another Gamerack. Go on there.")
            )
        return slot.id

    def rebuilt(self, kept: SavedGame, check: Check) -> Play:
        try:
            return rebuild(self._game.rules, kept.record, check)
        except Refused as error:
            self._saved.set_aside(kept.slot, str(error))
            self._withdraw_offer(kept.slot)
            raise Refused(tr("The saved game cannot be resumed.")) from None

    def _withdraw_offer(self, slot: Slot) -> None:
        if self.offered and self.offered.slot.id == slot.id:
            self.offered = None

    def take_over(self, slot: Slot, play: Play) -> None:
        """Make a saved game's file this run's own."""
        header = play.record.header
        self._withdraw_offer(slot)
        self._uncounted = [one for one in self._uncounted if one.id != slot.id]
        with self._saved.taking_turns():
            if self._saved.find(slot) is None:  # another run took it first, so this is a copy
                play.record = play.record._replace(header=header._replace(id=unique_id()))
                play.assist(tr_in("assisted by", "another run of this game"), _COPY)
            self.boards.follow(play, is_resumed=True)
            if play.practice or self._write(play):
                if self._file:  # or a power cut could take both
                    self._saved.flush(self._file.slot)
                self._saved.remove(slot)

    def _write(self, play: Play) -> bool:
        standing = SaveState.OPEN if play.started else SaveState.UNSTARTED
        try:
            if self._file is None or self._torn or self._file.slot.standing is not standing:
                header, events = header_line(play.record.header).encode(), play.event_bytes()
                fresh = self._saved.create(standing, header + events)
                self._discard()
                self._file, self._bytes_written = fresh, len(events)
            else:
                self._torn = True  # unless the write below is whole
                events = play.event_bytes(self._bytes_written)
                self._file.append(events)
                self._bytes_written += len(events)
        except OSError as error:
            self._folder.cannot_write(error)
            return False
        self._torn = False
        self._saved.flush_soon(self._file.slot)
        return True

    def _release(self, standing: SaveState) -> Slot | None:
        opened, self._file = self._file, None
        return self._saved.release(opened, standing) if opened else None

    def _discard(self) -> None:
        if self._file:
            self._file.remove()
            self._file = None

    def _count(self, play: Play, settled: bool, once_safe: Callable[[], None] | None) -> None:
        now = play.snapshot()

        def work(_: Check) -> Ending:
            ending = self._end(now, settled)
            if ending.safe and once_safe:
                once_safe()
            return ending

        self._store(Task(work, self._tell))

    def _count_from_file(self, slot: Slot) -> None:
        """Count a game that an earlier run left. Its player has moved on, so is asked nothing."""

        def work(check: Check) -> None:
            if (kept := self._saved.read(slot)) is None:
                return
            try:
                play = self.rebuilt(kept, check)
            except Refused:
                return
            settled = slot.standing is SaveState.ENDED or play.status.over
            if play.started and not self._end(play.snapshot(), settled).safe:
                return
            if settled:
                self._saved.remove(slot)
            else:
                self._saved.mark(slot, SaveState.PASSED)

        self._store(Task(work))


class BoardWatch:
    """Decides, after each change to the game in progress, whether it still counts in full.

    Two games share a board if they have the same `Status.once`, or if one is a copy of the other.
    At most one can set a record, and it is assisted once any of the rest has shown something.
    """

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._noted: set[str] = set()

    def follow(self, play: Play, is_resumed: bool = False) -> None:
        header, events = play.record
        if play.once and (play.moved or play.assisted) and not play.is_first_attempt:
            play.is_first_attempt = not play.practice and claim(self._folder, play.once, header.id)
            play.practice = not play.is_first_attempt
        if any(word == _COPY for _, word in play.assists):
            if events[-1][1:] != (Kind.ASSIST, _COPY):  # else it shows only what both have seen
                self.note_shown(play)
        elif play.once and play.practice:
            self.note_shown(play)
        # Asking at every move would cost each click a read, and the end is soon enough.
        has_ended = play.status.outcome is not Outcome.PLAYING
        is_due = is_resumed or has_ended or play.once
        is_at_stake = is_due and not (play.assisted or play.practice)
        if is_at_stake and was_shown(self._folder, play.once, header.seed):
            play.assist(tr_in("assisted by", "seeing this board elsewhere"), _COPY)

    def note_shown(self, play: Play) -> None:
        """Note that the player is seeing this game's board, outside the game that counts."""
        if (board := play.once or play.record.header.seed) not in self._noted:  # a copy keeps both
            self._noted.add(board)
            note_shown(self._folder, board)
