"""The lettered preferences menu."""

from gamerack.api import Option, Refused, printable
from gamerack.console.screen import with_a_stop
from gamerack.console.terminal import Terminal
from gamerack.core.control.controller import Controller
from gamerack.game.choices import Choices, console_name, option_text, with_value
from gamerack.language import listed, tr


def ask_preferences(terminal: Terminal, controller: Controller) -> None:
    """Show the menu, and start a game with what the player chooses from it."""
    choices = controller.run.settings.choices
    if not choices.lettered:
        raise Refused(tr("This game has no preferences."))
    terminal.say(_menu(choices, controller.run.spoken))
    if rest := list(map(console_name, choices.without_letters())):
        names = listed(rest, either=True)
        # Translators: "set" is typed, and stays English.
        told = tr("There are no letters left for {sections}: use set.", sections=names)
        terminal.say(printable(told))
    while (answer := terminal.ask(tr("Your choice?"))) is not None and answer.lower() != "cancel":
        try:
            picks = _with_values(terminal, choices, _picks(choices, answer))
            if picks is None:
                break
            unpicked = [section for section in choices.lettered if not section.keeps]
            firsts = {section.name: section.options[0] for section in unpicked}
            controller.choose(choices.choose(firsts | picks))
        except Refused as error:
            terminal.say(str(error))
        else:
            return
    controller.show_again(tr("Nothing changed."))


def _menu(choices: Choices, spoken: bool) -> str:
    rows: dict[str, list[str]] = {}
    for letter, (section, option) in choices.letters().items():
        text = _entry(option, option.name == choices.chosen[section.name].name, spoken)
        rows.setdefault(section.name, []).append(f"({letter}) {text}")
    return "\n".join(
        f"[{console_name(choices.section(name))}]\n{'  '.join(row)}" for name, row in rows.items()
    )


def _entry(option: Option, is_current: bool, spoken: bool) -> str:
    """Write an option. The current one is in capitals where those can show it, or else says so."""
    name = console_name(option)
    if is_current and not spoken and name.upper() != name.lower():
        return option_text(option, name.upper())
    text = option_text(option, name.lower())
    # Translators: marks the option that is chosen now.
    return tr("{option} (current)", option=text) if is_current else text


def _picks(choices: Choices, answer: str) -> dict[str, Option]:
    lettered = choices.letters()
    picks: dict[str, Option] = {}
    for letter in "".join(answer.lower().replace(",", " ").split()):
        if letter not in lettered:
            raise Refused(
                # Translators: "a" is the Latin letter; "cancel" is typed, and stays English.
                tr(
                    '"{letter}" is not an option; give letters from a to {last}, or cancel.',
                    letter=letter,
                    last=max(lettered),
                )
            )
        section, option = lettered[letter]
        if picks.setdefault(section.name, option) != option:
            raise Refused(
                tr(
                    '"{letter}" is a second letter for {section}; give only one.',
                    letter=letter,
                    section=console_name(section),
                )
            )
    return picks


def _with_values(
    terminal: Terminal, choices: Choices, picks: dict[str, Option]
) -> dict[str, Option] | None:
    """Ask for the value of each pick that needs one. Returns None if the player cancels."""
    for section in choices.lettered:
        option = picks.get(section.name)
        while option and option.asks:
            answer = terminal.ask(
                tr(
                    "Value for {option} [{default}]?",
                    option=console_name(option),
                    default=option.value,
                )
            )
            if answer is None or answer.lower() == "cancel":
                return None
            try:
                picks[section.name] = with_value(section, option, answer or option.value)
                break
            except Refused as error:
                terminal.say(with_a_stop(str(error)))
    return picks
