"""Fuzz a parser that we wrote. Needs atheris, and is not part of the test run.

Run: python tests/fuzz/parsers.py preferences|board|position|record|line|replay -max_total_time=60
"""

import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

import atheris

with atheris.instrument_imports(include=["gamerack", "gamerack_2048", "gamerack_minesweeper"]):
    from gamerack.api import Refused, decode_text
    from gamerack.console import TRAITS
    from gamerack.core.commands import requests_in
    from gamerack.core.control.viewer import review_sheet
    from gamerack.core.records import replays
    from gamerack.core.run.run import Launch, Run
    from gamerack.core.run.settings import HOST_SECTIONS
    from gamerack.game.play import never, rebuild
    from gamerack.game.record import parse_record
    from gamerack.game.trail import packed, unpacked
    from gamerack.plugins import discovery
    from gamerack.storage.preferences import _with_choice, read_choices
    from gamerack_minesweeper.formats.boards import FORMATS, board_bytes, read_board
    from gamerack_minesweeper.formats.positions import parse_seen
    from gamerack_minesweeper.formats.replays.evf import read_evf
    from gamerack_minesweeper.formats.replays.rawvf import read_rawvf
    from gamerack_minesweeper.formats.replays.video import game_of
    from gamerack_minesweeper.formats.replays.writing import evf_of
    from gamerack_minesweeper.rules.levels import STANDARD
    from gamerack_minesweeper.rules.preferences import SCHEMA
    from gamerack_minesweeper.solver.odds.chances import ImpossibleError, odds

    RUNS = [Run(Launch(plugin, Path(mkdtemp()), 1), TRAITS) for plugin in discovery.load_all()[0]]

HEADER = (
    '{"format":"gamerack-game","version":1,"game":"","id":"","seed":"","hall":"","setup":"%s"}\n'
)


def replay_of(video):
    return game_of(video)[0]


def preferences(data):
    """Whatever the file holds, a choice written into it is read back."""
    text, schema = decode_text(data), (*SCHEMA, *HOST_SECTIONS)
    choices, _ = read_choices(text, schema, {})
    choices.values()
    for section in choices.sections:
        option = section.options[-1]
        if section.name == STANDARD.name and option.asks:
            option = replace(option, value="5x5x3")
        reread, _ = read_choices(_with_choice(text, section, option), schema, {})
        assert reread.chosen[section.name] == option


def board(data):
    try:
        found = read_board(data)
    except ValueError as error:
        assert type(error) is ValueError and "int()" not in str(error)
        return
    for form in FORMATS:
        with suppress(Refused):  # it is too large for that form
            assert read_board(board_bytes(found, form))[:2] == found[:2]


def replay(data):
    try:
        video = read_evf(data) if data[:1] in (b"\3", b"\4") else read_rawvf(decode_text(data))
        found = replay_of(video)
    except ValueError as error:
        assert type(error) is ValueError and "int()" not in str(error)
        return
    assert unpacked(packed(found.trail)) == found.trail
    assert len(replay_of(read_evf(evf_of(found))).moves) <= len(found.moves)


def position(data):
    seen = parse_seen(decode_text(data))
    if seen.position.grid.area < 100:
        with suppress(ImpossibleError):
            assert all(0 <= chance <= 1 for chance in odds(seen.position).chances.values())


def record(data):
    parsed = parse_record(decode_text(data))
    for run in RUNS:
        with suppress(Refused):
            play = rebuild(run.game.rules, parsed)
            replays.facts(play)
            review = run.game.rules.review
            review_sheet(play, review and review(play.replay(), run.context()(never)))


def line(data):
    text = data.decode(errors="replace").strip()
    for run in RUNS:
        with suppress(Refused):
            for request in requests_in(run, text):
                run.move(request).work(never)
        for action in run.game.actions:
            if action.word in ("look", "row"):
                with suppress(Refused):
                    action.run(run.play.state, text, run.context(replay=run.play.replay)(never))


def inputs(pattern):
    folder = Path(__file__).parents[1] / "minesweeper/inputs"
    return [path.read_bytes() for path in sorted(folder.glob(pattern))]


SEEDS = {
    preferences: [
        "[Board Size]\na = 5 # b\n'c': \"6\"\n[Standard Board]\nnone\ncustom = 4x4x2\n"
        "[Selected]\nBoard Size = a\n[File]\nversion = 1\n"
    ],
    board: ["Title\n# start: A2\n*..\n...\n", "4x4:1,1,m8003", "\4\4\0\1\2\2", *inputs("board*")],
    replay: [*inputs("*vf"), evf_of(replay_of(read_evf(inputs("*.evf")[0])))],
    position: [
        *inputs("*.board"),
        "4x3x2\n1HHH\nH2FH\nHH?H\n",
        "Moves: 1   Flags: 0/1  0:00\n     1  2  3\n A:  -  @\n B:  1  1\n -----------\n",
    ],
    record: [
        HEADER % "4x4x3 opening flags given 60001 A4"
        + '[0,"move","reveal B2"]\n[1,"move","flag A1"]\n[2,"undo"]\n[3,"redo"]\n'
        + '[4,"move","chord B2"]\n[5,"move","cheat"]\n[6,"move","reveal A1"]\n',
        HEADER % "4x4x3 safe clearing" + '[0,"move","reveal B2 60001"]\n[1,"move","reveal D4"]\n',
        HEADER % "position 2 1HH HHH" + '[0,"move","put A2 1F"]\n[1,"trail","AgQG"]\n',
        HEADER % "4 8 0=2 1=2" + '[0,"move","left 5=2"]\n[1,"clock"]\n',
    ],
    line: ["A1, .b2 AA10", "wasd up \x1b[A"],
}


def main():
    [target] = (one for one in SEEDS if one.__name__ == sys.argv[1])
    corpus = Path(mkdtemp())
    for number, seed in enumerate(SEEDS[target]):
        (corpus / str(number)).write_bytes(seed if isinstance(seed, bytes) else seed.encode())

    def attempt(data):
        with suppress(Refused):
            target(data)

    atheris.Setup([sys.argv[0], str(corpus), "-timeout=10", *sys.argv[2:]], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
