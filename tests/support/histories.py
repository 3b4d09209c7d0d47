"""Replay files of a scripted player, who knows the board, and whose hand can be set."""

from datetime import UTC, datetime, timedelta
from math import dist
from random import Random

SIDE, BOMBS = 9, 12
CELLS = [(x, y) for y in range(SIDE) for x in range(SIDE)]


def around(cell):
    return [one for one in CELLS if one != cell and dist(one, cell) < 2]


def game_text(seed, *, idle=0, detour=0, pause=100, wins=True, player="Ada", day=0, flags=False):
    """One game as RAWVF. For each click: `idle` more, `detour` ms more of travel, and `pause`."""
    random = Random(seed)
    bombs = set(random.sample([one for one in CELLS if dist(one, (4, 4)) > 2], BOMBS))
    blanks = {one for one in CELLS if not bombs & {one, *around(one)}}
    events, opened, ms, owed = [], set(), 0, 0

    def event(action, x, y):
        events.append(f"{ms / 1000:.3f} {action} ({round(x * 16 + 8)} {round(y * 16 + 8)})")

    def click(cell, last, button="l"):
        nonlocal ms
        ms += pause if events else 0
        event("mv", *last)
        steps = (200 + detour) // 25 if events[1:] else 0
        for step in range(1, steps + 1):  # it zigzags, so that every step is travel
            ms += 25
            x, y = (a + (b - a) * step / steps for a, b in zip(last, cell, strict=True))
            event("mv", x, y + 0.45 * (step // 2 % 2) * (step < steps))
        event(button + "c", *cell), event(button + "r", *cell)

    last = (4, 4)
    for cell in sorted(set(CELLS) - bombs, key=lambda one: (one != (4, 4), one not in blanks)):
        if cell in opened:
            continue
        click(cell, last)
        if not wins or (flags and not opened):
            click(min(bombs), cell, "r" if wins else "l")
        if not wins:
            break
        last, todo = cell, [cell]
        while todo:
            opened.add(one := todo.pop())
            todo += [near for near in around(one) if one in blanks and near not in opened]
        owed += idle
        while owed >= 1 and len(opened) < len(CELLS) - BOMBS:
            owed, ms = owed - 1, ms + 300
            event("lc", *cell), event("lr", *cell)
    rows = ["".join("*" if (x, y) in bombs else "0" for x in range(SIDE)) for y in range(SIDE)]
    when = datetime(2026, 1, 1, 12, tzinfo=UTC) + timedelta(day)
    head = [f"Player: {player}", f"Timestamp: {when.isoformat()}", f"Mines: {BOMBS}"]
    head += ["RawVF_Version: Rev6", f"Width: {SIDE}", f"Height: {SIDE}"]
    return "\n".join([*head, "Board:", *rows, "Events:", *events, ""])


def folder_of(folder, games):
    """Write a file for each set of `game_text`'s options, a day apart."""
    folder.mkdir(exist_ok=True)
    for at, options in enumerate(games):
        options = {"seed": at, "day": at} | options
        (folder / f"{options['seed']}.rawvf").write_text(game_text(**options), encoding="utf-8")
    return folder
