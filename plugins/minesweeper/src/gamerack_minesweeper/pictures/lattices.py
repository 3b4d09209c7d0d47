"""Search a picture for lattices of cells, by trying the likeliest sizes of cell in turn."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from gamerack_minesweeper.pictures.patches import (
    Axis,
    Lattice,
)
from gamerack_minesweeper.pictures.placing import PLAINLY_RIGHT, Candidate, placed
from gamerack_minesweeper.pictures.spacings import (
    SMALLEST_CELL,
    Pitches,
    edges_of,
    small_spacings,
    spacings,
)

_LONGEST_SIDE = 2000  # a larger picture is shrunk for the search
_SPACINGS_TRIED = 6
_SECOND_BOARD = 4  # the least score of a board, once another has been found


class Search:
    """Finds one lattice after another, in the parts of a picture that are still left."""

    def __init__(self, image: Image.Image, within: tuple[float, ...] | None = None) -> None:
        box = np.clip(within or (0, 0, *image.size), 0, image.size * 2).astype(int).tolist()
        self._origin, (left, top, right, bottom) = box[:2], box
        self._shrink = -(-max(right - left, bottom - top) // _LONGEST_SIDE)
        self._image = image.reduce(self._shrink, (left, top, right, bottom))
        self._pixels, self._edges = np.array(self._image), edges_of(self._image)
        self.taken: list[Lattice] = []  # the boards that have been found
        self._halves: list[Pitches] = []  # sizes at which only one line was made of cells

    def next(self) -> list[Candidate]:
        """Give the lattice that shows most digits, and any other of a likelier size."""
        if min(self._image.size) < 2 * SMALLEST_CELL:
            return []
        leaders: list[Candidate] = []
        for pitches in self._spacings():
            if any(np.allclose(pitches, half, 0.03) for half in self._halves):
                continue
            found = placed(self._image, self._pixels, self._edges, pitches)
            if found and (not leaders or _beats(found, leaders[-1])):
                leaders.append(found)
            if leaders and leaders[-1].score > PLAINLY_RIGHT:
                break
        least = _SECOND_BOARD if self.taken else 0.5
        leaders = [one for one in leaders if one.score >= max(least, leaders[-1].score / 3)]
        return [self._in_the_picture(one) for one in leaders[-1:] + leaders[:-1][:1]]

    def _in_the_picture(self, found: Candidate) -> Candidate:
        axes = (
            Axis(one.start * self._shrink + origin, one.pitch * self._shrink, one.cells)
            for one, origin in zip(found.lattice, self._origin, strict=True)
        )
        return found._replace(lattice=Lattice(*axes))

    def _spacings(self) -> Iterator[Pitches]:
        """Give the sizes of cell to try. A further board must have cells like the first one's."""
        if self.taken:
            across, down = self.taken[0]
            yield across.pitch / self._shrink, down.pitch / self._shrink
            return
        usual = spacings(self._edges)[:_SPACINGS_TRIED]
        yield from usual[:1]
        small = small_spacings(self._edges)[:2]
        yield from (one for one in small if not np.isclose(usual[:1] or 0, one, 0.03).all())
        yield from (
            one for one in usual[1:] if not any(np.allclose(one, other, 0.03) for other in small)
        )

    def leave_out(self, part: Lattice, is_a_board: bool) -> None:
        self.taken += [part] * is_a_board
        if part.across.cells == 1 and part.down.cells > 4:
            self._halves.append((part.across.pitch / self._shrink, part.down.pitch / self._shrink))
        box = (np.array(part.box) + np.array([-2, -2, 2, 2]) - self._origin * 2) / self._shrink
        left, top, right, bottom = box.round().clip(0).astype(int).tolist()
        xs, ys = slice(left, right), slice(top, bottom)
        self._pixels[ys, xs] = self._edges.across[ys, xs] = self._edges.down[xs, ys] = 0


def _beats(found: Candidate, best: Candidate) -> bool:
    """Favour the likelier size: most over one near it, which shows the same digits by chance."""
    pitches = [[axis.pitch for axis in one.lattice] for one in (found, best)]
    times = 1.6 if np.allclose(pitches[0], pitches[1], 0.12) else 1.25
    # Any size shows a few digits by chance, which matters where there are only a few.
    return found.score > max(best.score * times, (best.score + 2.5) * (best.score > 1))
