from gamerack.api import ConsoleView, Game, Option, Rules, Scene, Section, Table, View, hookimpl
from lights_out import rules


def draw(scene: Scene[rules.State]) -> str:
    size, lit = scene.state
    lines = ["  " + " ".join(cell[1] for cell in rules.rows(size)[0])]
    for row in rules.rows(size):
        lines.append(f"{row[0][0]} " + " ".join("#" if cell in lit else "." for cell in row))
    return "\n".join(lines)


def parse_size(text: str) -> int:
    if text not in list("23456789"):
        raise ValueError("not a size from 2 to 9")
    return int(text)


def widget(table: Table) -> View:
    from lights_out.window import Lights  # here, so that the console needs no Qt

    return Lights(table)


@hookimpl
def gamerack_game() -> Game[rules.State]:
    sizes = [Option(name="small", value="3"), Option(name="classic", value="5")]
    return Game(
        api_version=1,
        name="Lights Out",
        summary="Each press flips a light and its neighbours. Turn them all off.",
        preferences=[Section(name="Size", options=sizes, parse=parse_size)],
        rules=Rules(
            new=rules.new,
            start=rules.start,
            interpret=rules.interpret,
            apply=rules.apply,
            status=rules.status,
        ),
        console=ConsoleView(draw=draw, usage="Type a light, such as B2."),
        widget=widget,
    )
