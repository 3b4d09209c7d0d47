"""What the console asks: which game, the controller's questions, and the lettered preferences."""

from typing import Any

from gamerack.api import Game, Option, Refused, Sheet, printable
from gamerack.console.terminal import Terminal
from gamerack.core.commands import PHRASES, numbered_actions
from gamerack.core.control.controller import Controller
from gamerack.core.control.front_end import Prompt
from gamerack.game.choices import LETTERS, Choices, console_name, option_text, with_value
from gamerack.language import listed, narrowed, tr
from gamerack.plugins import discovery
from gamerack.plugins.discovery import Plugin


def pick_game() -> Plugin | None:
    terminal = Terminal()
    plugins, broken = discovery.load_all()
    numbered = {str(number): plugin for number, plugin in enumerate(plugins, 1)}
    listing = [f"{number}) {one.name}: {one.summary}" for number, one in numbered.items()]
    terminal.say("\n".join([*listing, *map(str, broken)]))
    if not plugins:
        raise Refused(tr("No games are installed."))
    while True:
        answer = terminal.ask(tr("Which game (number or name)?"))
        if answer is None or (word := narrowed(answer).lower()) in ("quit", "exit"):
            return None
        if plugin := numbered.get(word) or discovery.named(plugins, answer):
            return plugin
        if answer:
            terminal.say(discovery.no_such_game(answer, [plugin.key for plugin in plugins]))


def choose(terminal: Terminal, controller: Controller, question: Sheet) -> str | None:
    lettered = dict(zip(LETTERS, question.buttons, strict=False))
    terminal.say("\n".join(f"({letter}) {one.label}" for letter, one in lettered.items()))
    # Translators: "cancel" is typed, and stays English.
    answer = terminal.ask(tr("Your choice (or cancel)?")) or "cancel"
    if button := lettered.get(word := narrowed(answer).lower()):
        controller.follow(button)
    return None if button or word == "cancel" else answer


def ask(terminal: Terminal, game: Game[Any], prompt: Prompt) -> str | None:
    """Ask until the answer is taken. A menu digit takes the default, and is then carried out.

    So does a command's word, from a person who had not expected a question.
    """
    orders = {*numbered_actions(game), *(one.form for one in PHRASES if one.form.isdigit())}
    if prompt.unexpected and terminal.interactive:
        orders |= {one.word for one in PHRASES} | {one.word for one in game.actions}
    while True:
        answer = terminal.ask(prompt.line) or ""
        try:
            prompt.answer("" if narrowed(answer) in orders else answer)
        except Refused as error:
            terminal.say(str(error))
        else:
            return answer if narrowed(answer) in orders else None


def ask_preferences(terminal: Terminal, controller: Controller) -> None:
    """Show the menu, and start a game with what the player chooses from it."""
    choices = controller.run.settings.choices
    if not choices.lettered:
        raise Refused(tr("This game has no preferences."))
    terminal.say(letters := _menu(choices, controller.run.spoken))
    if rest := list(map(console_name, choices.without_letters())):
        names = listed(rest, either=True)
        # Translators: "set" is typed, and stays English.
        told = tr("There are no letters left for {sections}: use set.", sections=names)
        terminal.say(printable(told))
    while letters and (answer := terminal.ask(tr("Your choice?"))) is not None:
        if (answer := narrowed(answer).lower()) == "cancel":
            break
        try:
            picks = _with_values(terminal, choices, _picks(choices, answer))
            if picks is None:
                break
            unpicked = [section for section, _ in choices.letters().values() if not section.keeps]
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
    for letter in "".join(answer.replace(",", " ").split()):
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
            name = console_name(option)
            asked = tr("Value for {option} [{default}]?", option=name, default=option.value)
            answer = terminal.ask(asked)
            if answer is None or narrowed(answer).lower() == "cancel":
                return None
            try:
                picks[section.name] = with_value(section, option, answer or option.value)
                break
            except Refused as error:
                terminal.say(with_a_stop(str(error)))
    return picks


def with_a_stop(text: str) -> str:
    # Translators: ends a label or a clause, to make a sentence of it.
    return tr("{text}.", text=text)
