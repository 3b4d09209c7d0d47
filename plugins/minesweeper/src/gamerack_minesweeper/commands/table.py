"""What carries out each subcommand."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import NamedTuple

from gamerack_minesweeper.commands import analyze, autoplay, clicks, deal, pages, puzzles


class Subcommand(NamedTuple):
    configure: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], int]


COMMANDS = {
    "analyze": Subcommand(analyze.configure, analyze.run),
    "autoplay": Subcommand(autoplay.configure, autoplay.run),
    "clicks": Subcommand(clicks.configure, clicks.run),
    "deal": Subcommand(deal.configure, deal.run),
    "insights": Subcommand(pages.configure_insights, pages.run_insights),
    "progress": Subcommand(pages.configure_progress, pages.run_progress),
    "puzzles": Subcommand(puzzles.configure, puzzles.run),
}
