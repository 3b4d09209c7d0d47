"""A game's levels: which there are, which is being played, and the choices that make each."""

from itertools import starmap
from typing import Any

from gamerack.api import Game, Level, Option, Refused, Section, printable
from gamerack.core.run.settings import Settings
from gamerack.core.wording import hall_label
from gamerack.game.choices import Choices, option_label, section_label, with_value
from gamerack.language import listed, tr


def levels(game: Game[Any], choices: Choices) -> list[Level]:
    """List the levels, less those whose options the player has taken out of their file."""
    return [one for one in game.levels if all(starmap(choices.option, one.choices.items()))]


def chosen_level(game: Game[Any], choices: Choices) -> Level | None:
    taken = {(section, option.name) for section, option in choices.chosen.items()}
    return next((level for level in game.levels if taken >= level.choices.items()), None)


def with_level(choices: Choices, level: Level) -> Choices:
    options = {section: choices.option(section, name) for section, name in level.choices.items()}
    return choices.choose({section: option for section, option in options.items() if option})


def asking(choices: Choices, level: Level) -> tuple[Section, Option] | None:
    """Find the option of this level that asks for a value, if it has one."""
    for section, name in level.choices.items():
        if (option := choices.option(section, name)) and option.asks:
            return choices.section(section), option
    return None


def level_text(settings: Settings, hall: str) -> str:
    """Name what is being played. A given or resumed board may be no level, so its hall names it."""
    choices = settings.choices
    level = chosen_level(settings.game, choices)
    if level is None or hall != settings.hall(choices):
        return hall_label(settings.game, hall)
    extras = [
        option_label(option).lower()
        for section in choices.lettered
        if (option := choices.chosen[section.name]).switch
        or (section.with_levels and option.name != section.options[0].name)
    ]
    return ", ".join([printable(level.label), *extras])


def typed_level(settings: Settings, text: str) -> Choices:
    """Read the choices that `level NAME` asks for. Options may follow the name, or stand alone."""
    choices, words = settings.choices, text.lower().replace(",", " ").split()
    level = next(
        (one for one in levels(settings.game, choices) if one.name.lower() == words[0]), None
    )
    if level:
        choices, words = with_level(choices, level), words[1:]
    level = level or chosen_level(settings.game, choices)
    asked = level and asking(choices, level)
    options = {
        option.name.lower(): (section, option)
        for section in reversed(choices.lettered)
        for option in section.options
        if section.with_levels
        or any(one.switch for one in section.options)
        or (level and section.name in level.sections)
    }
    for word in words:
        if word in options:
            section, option = options[word]
        elif asked and word[0].isdigit():
            section, option = asked[0], with_value(*asked, word)
        else:
            # Translators: the second "level" is typed, so it stays in English.
            why = tr(
                '"{word}" is not a level, or an option of this one. Type level for a list.',
                word=word[:40],
            )
            raise Refused(why)
        choices = choices.choose({section.name: option})
    return choices


def levels_text(settings: Settings, hall: str) -> str:
    choices = settings.choices
    # Translators: the word after "Type" is a command, so it stays in English.
    lines = [
        tr("You are playing {level}. Type level and one of:", level=level_text(settings, hall))
    ]
    offered = levels(settings.game, choices)
    width = max((len(level.name) for level in offered), default=0)
    for level in offered:
        about = describe(settings, with_level(choices, level))
        if asked := asking(choices, level):
            example = (asked[1].suggestions or [asked[1].value])[0]
            # Translators: to add is to type after the name of the level; {value} is like 20x20.
            about = tr("{board}; or add your own, such as {value}", board=about, value=example)
        else:
            for name in level.sections:
                options = _either(choices.section(name))
                # Translators: to add is to type one of these words after the level's name.
                about = tr("{board}; add {options}", board=about, options=options)
        lines.append(f"  {level.name:{width}}  {about}")
    for section in choices.lettered:
        if section.with_levels or any(option.switch for option in section.options):
            label, options = section_label(section), _either(section)
            # Translators: to add is to type one of these words after the level's name.
            lines.append(tr("{setting}: add {options}.", setting=label, options=options))
            lines += [f"  {one.name}: {one.help}" for one in section.options if one.help]
    return "\n".join(lines)


def describe(settings: Settings, choices: Choices) -> str:
    try:
        return settings.description(choices)
    except Refused as error:
        return str(error)


def _either(section: Section) -> str:
    return listed((option.name for option in section.options), either=True)
