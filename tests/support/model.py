"""Minesweeper's rules again, with sets and loops, to hold the real ones to."""

from copy import copy


def name(cell):
    return f"{'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[cell[0]]}{cell[1] + 1}"


class Model:
    """Moves replace the sets and never change them, so a shallow copy is a snapshot."""

    def __init__(self, width, height, bombs, by_flags=False):
        self.width, self.height, self.by_flags = width, height, by_flags
        self.cells = {(row, column) for row in range(height) for column in range(width)}
        self.bombs = frozenset(bombs)
        self.revealed = self.flags = self.hit = frozenset()
        self.moves = 0

    @property
    def text(self):
        return "\n".join(self._draw(lambda cell: "*" if cell in self.bombs else "."))

    @property
    def won(self):
        flagged = self.by_flags and self.flags == self.bombs
        return not self.hit and (flagged or self.revealed == self.cells - self.bombs)

    @property
    def over(self):
        return bool(self.hit) or self.won

    @property
    def counters(self):
        flags = len(self.bombs if self.won else self.flags)
        return f"Moves: {self.moves}   Flags: {flags}/{len(self.bombs)}"

    @property
    def rows(self):
        return self._draw(self._face)

    def around(self, cell):
        steps = (-1, 0, 1)
        return {(cell[0] + y, cell[1] + x) for y in steps for x in steps} & self.cells - {cell}

    def number(self, cell):
        return len(self.around(cell) & self.bombs)

    def flag(self, cell):
        """The game after flagging, or this very game if nothing changes; `play` likewise."""
        spent = not self.revealed or len(self.flags) >= len(self.bombs)
        if (
            self.over
            or cell in self.revealed
            or (self.by_flags and spent and cell not in self.flags)
        ):
            return self
        after = copy(self)
        after.flags ^= {cell}
        return after

    def play(self, cell):
        if cell in self.revealed:
            matches = len(self.around(cell) & self.flags) == self.number(cell)
            asked = self.around(cell) - self.flags - self.revealed if matches else set()
        else:
            asked = {cell} - self.flags
        if self.over or not asked:
            return self
        after = copy(self)
        after.hit = self.bombs & asked
        if not after.hit:
            while asked:
                one = asked.pop()
                after.revealed |= {one}
                asked |= set() if self.number(one) else self.around(one) - after.revealed
            after.flags -= after.revealed
            after.moves += 1
        return after

    def cheat(self):
        after = Model(self.width, self.height, {(0, 0)}, self.by_flags)
        after.revealed, after.moves = frozenset(self.cells - {(0, 0), (0, 1)}), self.moves
        return after

    def _face(self, cell):
        if self.hit and cell in self.bombs:
            return "*" if cell in self.hit else "B"
        if self.hit and cell in self.flags:
            return "x"
        if cell in (self.bombs if self.won else self.flags):
            return "@"
        return str(self.number(cell) or " ") if self.over or cell in self.revealed else "-"

    def _draw(self, face):
        return ["".join(face((y, x)) for x in range(self.width)) for y in range(self.height)]
