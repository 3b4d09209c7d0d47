"""Scripted players of whole games, and of what the spoken console says."""

import json
import re
from itertools import combinations
from random import Random

import pytest

from gamerack_minesweeper.board.grid import cells_of, has
from gamerack_minesweeper.solver.explaining.hints import Proof, hint
from support import checker
from support.command import call


def play_blind(run, blind_to, random: Random, now=None):
    """Follows the hints, but takes a chance wherever they would use one pattern."""
    run.new_game()
    grid = run.play.state.grid
    run.move(f"reveal {grid.name(grid.centre)}")
    while not run.play.status.over:
        state = run.play.state
        found = hint(state.position, state.last)
        if not isinstance(found, Proof):
            cell = found.cell
        elif blind_to == "full" and found.explanation.pattern == "satisfied" and state.moves > 3:
            cell = min(found.explanation.bombs or found.cells)
        elif found.explanation.pattern == blind_to:
            cell = random.choice(list(cells_of(state.position.hidden)))
        else:
            cell = min(found.cells)
        if now:
            now.ms += 700
        run.move(f"reveal {grid.name(cell)}")


def solve(run):
    state = run.play.state
    verb = "flag" if state.drill.aim == "flag" else "reveal"
    for cell in list(cells_of(state.drill.goal))[: 1 if state.drill.aim == "guess" else None]:
        if run.play.status.over or has(run.play.state.ticked, cell):
            continue
        run.move(f"{verb} {state.grid.name(cell)}")


def fail(run):
    state = run.play.state
    goal, verb = state.drill.goal, "flag" if state.drill.aim == "flag" else "reveal"
    others = list(cells_of(state.position.hidden & ~(goal | state.game.flags)))
    cell = next(
        (one for one in others if has(state.game.bombs, one) != (verb == "flag")), others[0]
    )
    run.move(f"{verb} {state.grid.name(cell)}")


def place(name):
    return ord(name[0]) - ord("A"), int(name[1:]) - 1


def name_of(cell):
    return f"{chr(ord('A') + cell[0])}{cell[1] + 1}"


def heard_board(rows_said, total):
    """The sight and the flags, from the answers to `row`."""
    numbers, hidden, flags = {}, set(), set()
    for first, last, word in re.findall(r"([A-Z]\d+)(?: to ([A-Z]\d+))? (\w+)", rows_said):
        (row, start), (_, stop) = place(first), place(last or first)
        for cell in ((row, column) for column in range(start, stop + 1)):
            if word.isdigit() or word == "blank":
                numbers[cell] = int(word.replace("blank", "0"))
            else:
                hidden.add(cell)
                flags |= {cell} if word == "flag" else set()
    return checker.Sight(numbers, hidden, total), flags


def next_moves(sight, flags, task):
    """What a learner who has understood the task does next: (verb, cell) pairs."""
    known = sight.certain()
    bombs = [("flag", cell) for cell in sorted(known) if known[cell] and cell not in flags]
    if re.search("Flag (their|all|every)", task):
        return bombs
    if re.search("Chord it|by chords", task):
        ready = [
            cell
            for cell, value in sorted(sight.numbers.items())
            if len(checker.around(cell) & flags) == value
            and checker.around(cell) & sight.hidden - flags
        ]
        return [("chord", ready[0])] if ready else bombs
    safe = [("reveal", cell) for cell in sorted(known) if not known[cell]]
    return safe[: 1 if "shows its number" in task else None] or [("reveal", _safest(sight))]


def _safest(sight):
    layouts = [
        set(bombs)
        for bombs in combinations(sorted(sight.hidden), sight.total)
        if all(len(checker.around(at) & set(bombs)) == n for at, n in sight.numbers.items())
    ]
    return min(sorted(sight.hidden), key=lambda cell: sum(cell in one for one in layouts))


def careless_clicks(current, random):
    """A whole game's requests, with flags, chords, wasted clicks and now and then a slip."""
    while not current().status.over:
        state = current().state
        grid, hidden = state.grid, state.position.hidden & ~state.flags
        edge = hidden & grid.grow(state.revealed)
        roll = random.random()
        if not state.revealed:
            verb, cells = "reveal", hidden
        elif roll < 0.25 and edge & state.bombs:
            verb, cells = "flag", edge & state.bombs
        elif roll < 0.3 and state.flags:
            verb, cells = random.choice(["flag", "reveal"]), state.flags
        elif roll < 0.55:
            verb, cells = random.choice(["chord", "play"]), state.revealed & grid.grow(hidden)
        else:
            verb, cells = "reveal", hidden if roll > 0.93 else hidden & ~state.bombs
        yield verb, grid.name(random.choice(list(cells_of(cells))))


def agrees_with_ms_toollib(path):
    """Exports the last game. Gives whether it was won."""
    toollib = pytest.importorskip("ms_toollib")
    assert call("minesweeper", "replay", "--export", path, "--force").status == 0
    ours, again = (
        json.loads(call("minesweeper", "replay", *file, "--json").out) for file in ([], [path])
    )
    video = toollib.EvfVideo(raw_data=list(path.read_bytes()))
    video.parse()
    video.analyse()
    video.current_time = 1e9
    cleared = sum(cell < 10 for row in video.game_board for cell in row)
    theirs = (
        cleared + video.mine_num == video.row * video.column,
        video.rtime_ms,
        video.bbbv,
        video.cl,
    )
    assert theirs == tuple(ours[key] for key in ("won", "time_ms", "bbbv", "clicks"))
    if again.get("lost_by_mistake") == 2:  # an export gives typed moves a pointer, which can slip
        again["lost_by_mistake"] = ours["lost_by_mistake"] or "not bad luck"
    assert again == ours
    assert video.software == "Gamerack" and video.is_completed == ours["won"]
    return ours["won"]
