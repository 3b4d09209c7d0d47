"""Nim with one heap: a console view, a widget and a subcommand of the game's own."""

from argparse import ArgumentParser, Namespace

from gamerack.api import (
    Command,
    ConsoleView,
    Context,
    Game,
    Outcome,
    Refused,
    Rules,
    Status,
    Table,
    View,
    hookimpl,
)

TAKES = {"take 1": 1, "take 2": 2, "take 3": 3}


def interpret(heap: int, request: str, context: Context) -> str:
    """Take some stones, and then take the computer's. A move is the two amounts."""
    if not 0 < (taken := TAKES.get(request.lower(), 0)) <= heap:
        raise Refused(f"Take from 1 to {min(heap, 3)} stones, as in: take 1")
    return f"{taken} {heap - taken and ((heap - taken) % 4 or 1)}"


def apply(heap: int, move: str) -> int:
    """Give the stones that are left, or -1 if the computer took the last."""
    mine, theirs = map(int, move.split())
    return heap - mine - theirs or (-1 if theirs else 0)


def status(heap: int) -> Status:
    if heap < 0:
        return Status(outcome=Outcome.LOST, message="The computer took the last stone.")
    return Status() if heap else Status(outcome=Outcome.WON, message="You took the last stone!")


CONSOLE: ConsoleView[int] = ConsoleView(
    draw=lambda scene: "o " * scene.state,
    usage="Type take 1, take 2 or take 3.",
    narrate=lambda before, request, after: f"Stones left: {max(after, 0)}.",
    introduce=lambda heap: f"Stones in the heap: {max(heap, 0)}",
)


def widget(table: Table) -> View[int]:
    from nim.heap import Heap  # here, so that the console never imports Qt

    return Heap(table)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("stones", type=int)


def advise(args: Namespace) -> int:
    if args.stones < 1:
        raise Refused("A heap has at least one stone.")
    print(f"Take {args.stones % 4}." if args.stones % 4 else "No move wins.")
    return 0


ADVISE = Command(name="advise", summary="find the winning move", configure=configure, run=advise)


@hookimpl
def gamerack_game() -> Game[int]:
    return Game(
        api_version=4,
        name="Nim",
        summary="Take one, two or three stones. Whoever takes the last one wins.",
        rules=Rules(new=lambda _: "13", start=int, interpret=interpret, apply=apply, status=status),
        console=CONSOLE,
        widget=widget,
        commands=[ADVISE],
    )
