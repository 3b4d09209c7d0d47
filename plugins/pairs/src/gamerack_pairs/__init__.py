"""Pairs for Gamerack. Only its hook is public."""

from dataclasses import replace
from typing import Any

from gamerack.api import Game, Level, Option, Ranking, Rules, Section, hookimpl
from gamerack_pairs import cards, rules
from gamerack_pairs.language import plural, tr, tr_in

__all__ = ["gamerack_game"]

_HELP = (
    tr(
        "Turn two cards. If they match they stay, and if not they turn back after a moment. "
        "Find all the pairs in as few moves as you can."
    ),
    tr("Click a card, or move to it with the arrows and press Space."),
)
_SIZE_LABELS = {
    "small": tr_in("size", "Small"),
    "medium": tr_in("size", "Medium"),
    "large": tr_in("size", "Large"),
}


@hookimpl
def gamerack_game() -> Game[Any]:
    sizes = [
        Option(
            name=name,
            label=_SIZE_LABELS[name],
            help=plural("{count} pair.", "{count} pairs.", columns * rows // 2),
        )
        for name, (columns, rows) in rules.SIZES.items()
    ]
    return Game(
        api_version=3,
        name=tr_in("the game's name", "Pairs"),
        summary=tr("Turn two cards at a time, and find all the pairs."),
        icon=cards.PICTURES / "icon.svg",
        help="\n\n".join(_HELP),
        order=4,
        preferences=[Section(name="Size", label=tr("Size"), options=sizes)],
        levels=[
            Level(name=one.name, label=one.label, choices={"Size": one.name}, key=f"Ctrl+{number}")
            for number, one in enumerate(sizes, 1)
        ],
        ranking=Ranking.MOVES,
        tests_memory=True,
        rules=Rules(
            new=rules.new,
            start=rules.start,
            interpret=rules.interpret,
            apply=rules.apply,
            status=rules.status,
            hall=rules.hall,
            hall_label=rules.hall_label,
        ),
        grid=cards.GRID,
        console=replace(
            cards.GRID.console(tr("Turn two cards, such as A1 B3.")), narrate=cards.narrate
        ),
    )
