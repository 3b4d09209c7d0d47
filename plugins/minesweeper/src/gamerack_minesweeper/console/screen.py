"""The grid on the console's screen, and the moves typed at it."""

import re

from gamerack.api import Refused, Scene
from gamerack_minesweeper.board.grid import row_name
from gamerack_minesweeper.coach.overlays import Sketch
from gamerack_minesweeper.console.sketch import draw_sketch
from gamerack_minesweeper.language import tr
from gamerack_minesweeper.modes.dispatch import mode_of
from gamerack_minesweeper.rules.display import Face
from gamerack_minesweeper.rules.preferences import DIM_FINISHED, is_on
from gamerack_minesweeper.rules.state import AnyState

_PLAIN = {face: f"  {face}" for face in [*Face, *"12345678"]} | {"0": "   ", Face.QUESTION: "  -"}
_COLOURS = {
    "1": "94",
    "2": "32",
    "3": "91",
    "4": "35",
    "5": "31",
    "6": "36",
    "7": "1",
    "8": "1",
    Face.HIDDEN: "2",
    Face.QUESTION: "2",
    Face.FLAG: "1;33",
    Face.TICKED: "1;32",
    Face.BOMB: "1",
    Face.EXPLODED: "1;97;41",
    Face.WRONG_FLAG: "1;91",
}
_COLOURED = _PLAIN | {
    face: f"  \x1b[{code}m{_PLAIN[face].strip()}\x1b[0m" for face, code in _COLOURS.items()
}
_VERBS = ("flag", "reveal", "chord")
_DIM = dict(zip("12345678", "abcdefgh", strict=True))  # stand-ins, until they are coloured
_COLOURED |= {letter: f"  \x1b[2m{digit}\x1b[0m" for digit, letter in _DIM.items()}


def draw(scene: Scene[AnyState]) -> str:
    grid, shown = scene.state.grid, mode_of(scene.state).display(scene.overlay)
    if isinstance(scene.overlay, Sketch):
        return draw_sketch(shown, scene.overlay, scene.colour)
    cells = str.maketrans(dict(_COLOURED if scene.colour else _PLAIN))
    modulus = 10 if grid.width <= 12 else 100
    header = "".join(
        f"{column % modulus:3}" if column < 100 else f" {column % modulus:02}"
        for column in range(1, grid.width + 1)
    )
    texts = shown.rows()
    if scene.colour and is_on(scene.preferences, DIM_FINISHED) and not scene.status.over:
        texts = _dimmed(texts, grid.rows(shown.finished_numbers))
    rows = [f"{row_name(number):>2}:{row.translate(cells)}" for number, row in enumerate(texts)]
    return "\n".join([f"   {header}", *map(str.rstrip, rows), " " + "-" * (3 * grid.width + 2)])


def _dimmed(rows: list[str], finished: list[str]) -> list[str]:
    return [
        "".join(
            _DIM.get(face, face) if bit == "1" else face for face, bit in zip(*pair, strict=True)
        )
        for pair in zip(rows, finished, strict=True)
    ]


def parse(state: AnyState, line: str) -> list[str]:
    line = re.sub(r"(?i)(?<=[a-z]),\s*(?=(left|top|right|bottom)\b)", "+", line)  # open=left,top
    requests, words = [], line.replace(",", " ").split() or [line]
    verb = words[0].lower() if len(words) > 1 and words[0].lower() in _VERBS else ""
    for word in words[1:] if verb else words:
        if edit := mode_of(state).parse_word(word):
            requests.append(edit)
            continue
        name = word.removeprefix(".")
        if not (name[:1].isalpha() and name[-1:].isdigit()):
            raise Refused(
                tr(
                    '"{word}" is not a move or a command. A1 reveals, .A1 flags, ? helps.',
                    word=word[:40],
                )
            )
        try:
            state.grid.parse(name)
        except ValueError as error:
            raise Refused(str(error)) from None
        requests.append(f"{(verb or 'play') if name == word else 'flag'} {name}")
    return requests
