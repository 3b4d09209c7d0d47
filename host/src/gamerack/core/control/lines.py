"""The one parser for typed lines."""

from typing import Any, NamedTuple

from gamerack.api import Action, Refused
from gamerack.core.commands import Phrase, numbered_actions, phrases_for
from gamerack.core.run.run import Run
from gamerack.game.play import never


class TypedCommand(NamedTuple):
    phrase: Phrase
    arguments: list[str]


class TypedAction(NamedTuple):
    action: Action[Any]
    argument: str


def parse_line(run: Run, line: str) -> TypedCommand | TypedAction | None:
    """Work out what a line asks for. None means that it is for the game to read as moves."""
    typed = typed_command(run, line)
    # A game that takes any line at all has no word of its own.
    if typed and (typed.phrase.is_reserved or not is_a_move(run, line) or is_a_move(run, "zqxj")):
        return typed
    word, argument, *_ = [*line.split(maxsplit=1), "", ""]
    actions = {action.word: action for action in run.game.actions} | numbered_actions(run.game)
    action = actions.get(word.lower())
    is_a_switch = action and action.stays and argument.lower() in ("on", "off")
    if action and (action.argument or not argument or is_a_switch):
        return TypedAction(action, argument)
    return None


def typed_command(run: Run, line: str) -> TypedCommand | None:
    """Find the host's command that a line is."""
    typed = line.split()
    for phrase in phrases_for(run.game):
        word, _, rest = phrase.form.partition(" ")
        if typed and typed[0].lower() == word:
            argument = " ".join(typed[1:])
            if rest.isupper() and (argument or rest.startswith("[")):
                return TypedCommand(phrase, [argument])
            if argument.lower() == rest:
                return TypedCommand(phrase, [])
    return None


def requests_in(run: Run, line: str) -> list[str]:
    """Have the game split a line into requests. Raises Refused if it is malformed."""
    parse = run.game.console.parse
    return list(parse(run.play.state, line)) if parse else [line]


def is_a_move(run: Run, line: str) -> bool:
    """Return whether the game itself has a use for a line."""
    try:
        run.game.rules.interpret(run.play.state, requests_in(run, line)[0], run.context()(never))
    except Exception:
        return False
    return not run.play.status.over


def typed_number(text: str, refusal: str) -> int | None:
    """Read the number after a command, if there is one."""
    if text and not (text.isdecimal() and len(text) < 9):
        raise Refused(refusal)
    return int(text) if text else None
