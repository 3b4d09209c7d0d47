"""The lettered preferences menu, and `set` for display settings."""

from gamerack.api import Option, Refused, Section, printable
from gamerack.console.terminal import Terminal
from gamerack.core.run import Run
from gamerack.game.choices import LETTERS, SPOKEN, Choices, option_text, with_value


def ask_preferences(terminal: Terminal, run: Run) -> bool:
    """True if the player chose, and so a new game has begun."""
    choices = run.choices
    if not choices.lettered:
        raise Refused("This game has no preferences.")
    terminal.say(_menu(choices, run.spoken))
    lettered = {section.name for section, _ in _lettered(choices).values()}
    if rest := [section.name for section in choices.lettered if section.name not in lettered]:
        terminal.say(printable(f"There are no letters left for {' or '.join(rest)}: use set."))
    while (answer := terminal.ask("Your choice?")) is not None and answer.lower() != "cancel":
        try:
            picks = _with_values(terminal, choices, _picks(choices, answer))
            if picks is None:
                break
            unpicked = [section for section in choices.lettered if not section.keeps]
            firsts = {section.name: section.options[0] for section in unpicked}
            run.set_choices(choices.choose(firsts | picks), new_game=True)
        except Refused as error:
            terminal.say(str(error))
        else:
            return True
    return False


def change_setting(run: Run, words: str) -> str:
    """Do `set NAME OPTION`, or list the settings; returns what to tell the player."""
    choices = run.choices
    settings = [one for one in choices.sections if one.spills or (one.display and one.in_console)]
    lettered = {section.name for section, _ in _lettered(choices).values()}
    wanted = " ".join(words.lower().replace("=", " ").split())
    lines = []
    for section in settings:
        name = section.name.lower()
        for option in section.options:
            if wanted == f"{name} {option.name.lower()}":
                run.set_choices(
                    choices.choose({section.name: option}), new_game=not section.display
                )
                if section.name == SPOKEN.name:
                    run.spoken = option.name == "on"
                return f"{section.name} is {option.name}."
        offered = " or ".join(f'"set {name} {option.name}"' for option in section.options)
        if section.name not in lettered:
            lines.append(f"{section.name} is {choices.chosen[section.name].name}. Type {offered}.")
    if wanted:
        raise Refused("\n".join([f'There is no setting "{wanted[:60]}".', *lines]))
    return "\n".join(lines)


def _lettered(choices: Choices) -> dict[str, tuple[Section, Option]]:
    """A section has letters for all its options, or for none."""
    options: list[tuple[Section, Option]] = []
    for section in choices.lettered:
        if len(options) + len(section.options) > len(LETTERS):
            break
        options += [(section, option) for option in section.options]
    return dict(zip(LETTERS, options, strict=False))


def _menu(choices: Choices, spoken: bool) -> str:
    rows: dict[str, list[str]] = {}
    for letter, (section, option) in _lettered(choices).items():
        current = option.name == choices.chosen[section.name].name
        capitals = current and not spoken and option.name.upper() != option.name.lower()
        text = option_text(option, option.name.upper() if capitals else option.name.lower())
        mark = " (current)" if current and not capitals else ""
        rows.setdefault(section.name, []).append(f"({letter}) {text}{mark}")
    return "\n".join(f"[{printable(name)}]\n{'  '.join(row)}" for name, row in rows.items())


def _picks(choices: Choices, answer: str) -> dict[str, Option]:
    lettered = _lettered(choices)
    picks: dict[str, Option] = {}
    for letter in "".join(answer.lower().replace(",", " ").split()):
        if letter not in lettered:
            raise Refused(
                f'"{letter}" is not an option; give letters from a to {max(lettered)}, or cancel.'
            )
        section, option = lettered[letter]
        if picks.setdefault(section.name, option) != option:
            raise Refused(f'"{letter}" is a second letter for {section.name}; give only one.')
    return picks


def _with_values(
    terminal: Terminal, choices: Choices, picks: dict[str, Option]
) -> dict[str, Option] | None:
    """`picks`, with a value asked for where one is due. None if the player cancels."""
    for section in choices.lettered:
        option = picks.get(section.name)
        while option and option.asks:
            answer = terminal.ask(f"Value for {option.name} [{option.value}]?")
            if answer is None or answer.lower() == "cancel":
                return None
            try:
                picks[section.name] = with_value(section, option, answer or option.value)
                break
            except Refused as error:
                terminal.say(f"{error}.")
    return picks
