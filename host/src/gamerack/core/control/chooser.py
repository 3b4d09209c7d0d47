"""A game's levels, and changing the level or the preferences by a menu or by a typed line."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple

from gamerack import api
from gamerack.core.control.actions import Actions
from gamerack.core.control.front_end import Change, Messages, Prompt
from gamerack.core.run.run import Run
from gamerack.core.run.settings import LANGUAGE, SPOKEN, Settings
from gamerack.core.wording import hall_label
from gamerack.game.choices import (
    STANDARD_HALL,
    Choices,
    console_name,
    option_called,
    option_label,
    section_label,
    with_value,
)
from gamerack.language import listed, tr, tr_in

# Translators: the less usual choices for a new game.
MORE_RULES = tr("More rules")


class MenuEntry(NamedTuple):
    """A line of the level menu. It makes a call, or opens a menu of its own."""

    label: str
    call: Callable[[], object] = lambda: None
    chosen: bool | None = None  # None if it is not the kind to be ticked
    key: str = ""
    help: str = ""
    entries: Sequence["MenuEntry"] = ()


class Chooser:
    """Applies the player's choices. `started` shows the game that they start, with a sentence."""

    def __init__(
        self, run: Run, messages: Messages, actions: Actions, started: Callable[[str], None]
    ) -> None:
        self._run, self._messages, self._actions, self._started = run, messages, actions, started
        self._level: tuple[object, str] = None, ""

    @property
    def level(self) -> str:
        """The name of what is being played. It is kept, as finding it deals a trial game."""
        about = self._run.play, self._run.settings.choices.chosen
        if self._level[0] != about:
            self._level = about, level_text(self._run.settings, self._run.hall)
        return self._level[1]

    def apply(self, choices: Choices, new_game: bool = True, told: str = "") -> None:
        """Adopt some choices. Raises Refused, and changes nothing, if they make no game."""
        self._run.settings.change(choices, new_game)
        if new_game:
            self._run.new_game()
            self._started(told)
        else:
            self._messages.front.draw(Change.WORDS)
            self._messages.say(told)

    def choose_level(self, level: api.Level) -> None:
        choices = with_level(self._run.settings.choices, level)
        if asked := asking(choices, level):
            self.pick(choices, *asked, self.apply)
        else:
            self.apply(choices)

    def pick(
        self,
        choices: Choices,
        section: api.Section,
        option: api.Option,
        then: Callable[[Choices], None],
    ) -> None:
        """Pick an option, first asking for its value if it needs one. `then` gets the choices."""

        def answer(typed: str) -> None:
            then(choices.pick(section, with_value(section, option, typed or option.value)))

        if not option.asks:
            then(choices.pick(section, option))
            return
        text = tr("Value for {option}", option=option_label(option))
        examples = option.suggestions
        question = api.Question(
            text=text, value=option.value, fields=option.fields, examples=examples
        )
        button = tr_in("start a game", "Play")
        self._messages.front.ask(Prompt(option_label(option), question, answer, button))

    def level_menu(self) -> list[MenuEntry]:
        """List the levels, the choices that go with them, and the game's other ways to play."""
        run, choices = self._run, self._run.settings.choices
        levels, entries = offered_levels(run.game, choices), []
        for level in levels:
            at_level = with_level(choices, level)
            if asking(choices, level):
                # Translators: a line of the level menu, for a board whose size the player chooses.
                label = tr("{level}: your own", level=level.label)
            else:
                label = f"{level.label}: {describe(run.settings, at_level)}"
            choose = partial(self.choose_level, level)
            entries.append(MenuEntry(label, choose, level is chosen_level(levels, choices)))
            entries += [self.section_menu(at_level, choices.section(one)) for one in level.sections]
        for question, answers in presets_of(run.game, choices).items():
            current = chosen_level(answers, choices)
            picks = [
                MenuEntry(one.label, partial(self.choose_level, one), one is current, help=one.help)
                for one in answers
            ]
            answer = current.label if current else ""
            entries.append(MenuEntry(question, help=answer, entries=picks))
        usual, rare = by_use(run.game, choices)
        entries += [self.section_menu(choices, one) for one in usual]
        if more := [self.section_menu(choices, one) for one in rare]:
            entries.append(MenuEntry(MORE_RULES, entries=more))
        ways = (one for one in run.game.actions if one.with_levels)
        entries += [MenuEntry(one.label, partial(self._actions.activate, one)) for one in ways]
        return entries

    def type_level(self, text: str = "") -> None:
        """Do `level NAME`, or list the levels."""
        run = self._run
        if not text.replace(",", ""):
            self._messages.say(levels_text(run.settings, self.level))
            return
        run.settings.change(typed_level(run.settings, text), new_game=True)
        run.new_game()
        self._started(tr("Level: {level}.", level=self.level))

    def type_setting(self, words: str) -> None:
        """Do `set NAME OPTION`, or list the settings that matter here and have no letters."""
        run, choices = self._run, self._run.settings.choices
        wanted = " ".join(words.lower().replace("=", " ").split())
        named = [
            (section, wanted[len(name) :].strip())
            for section in choices.sections
            for name in (section.name.lower(), section_label(section).lower())
            if f"{wanted} ".startswith(f"{name} ")
        ]
        for section, rest in named:
            if option := option_called(section, rest):
                if section.name == SPOKEN.name and section.display:
                    run.spoken = SPOKEN in run.traits.settings and option.name == "on"
                caveat = option.help if section == LANGUAGE else ""
                told = f"{_setting_text(section, option)} {caveat}"
                if not run.traits.is_terminal:  # the window never shows the names that are typed
                    label, value = section_label(section), option_label(option)
                    told = tr("{label}: {value}", label=label, value=value)
                self.apply(choices.pick(section, option), not section.display, told.strip())
                return
        usual = [*choices.without_letters(), *run.settings.displays(run.traits.settings)]
        lines = [
            f"{_setting_text(one, choices.chosen[one.name])} {_how_to_set(one)}"
            for one in [section for section, _ in named[:1]] or usual
        ]
        if wanted and not named:
            missing = tr('There is no setting "{name}".', name=wanted[:60])
            raise api.Refused("\n".join([missing, *lines]))
        self._messages.say("\n".join(lines))

    def section_menu(
        self, choices: Choices, section: api.Section, then: Callable[[Choices], None] | None = None
    ) -> MenuEntry:
        """Make the menu of a section's options. Picking one applies it, or passes it to `then`."""
        chosen, entries = choices.chosen[section.name], []
        for one in section.options:
            pick = partial(self.pick, choices, section, one, then or self.apply)
            entries.append(MenuEntry(option_label(one), pick, one == chosen, help=one.help))
        return MenuEntry(f"{section_label(section)}: {option_label(chosen)}", entries=entries)


def _setting_text(section: api.Section, option: api.Option) -> str:
    # Translators: both are labels, as in "Sound is off.", so a colon may serve for the verb.
    return tr("{setting} is {option}.", setting=console_name(section), option=console_name(option))


def _how_to_set(section: api.Section) -> str:
    typed = [f'"set {section.name.lower()} {option.name}"' for option in section.options]
    # Translators: "type" is a verb; {commands} is like '"set sound off" or "set sound on"'.
    return tr("Type {commands}.", commands=listed(typed, either=True))


def offered_levels(game: api.Game[Any], choices: Choices) -> list[api.Level]:
    """List the levels that the player's file has options for, and one for each that it adds."""
    levels = _possible(game.levels, choices)
    for name in set.intersection(*(set(one.choices) for one in levels)) if levels else ():
        known = next(one.options for one in game.preferences if one.name == name)
        levels += [
            api.Level(name=one.name, label=api.printable(one.name), choices={name: one.name})
            for one in choices.section(name).options
            if all(one.name != other.name for other in known)
        ]
    return levels


def presets_of(game: api.Game[Any], choices: Choices) -> dict[str, list[api.Level]]:
    return {
        question: _possible(answers, choices) for question, answers in (game.presets or {}).items()
    }


def _possible(levels: Sequence[api.Level], choices: Choices) -> list[api.Level]:
    return [one for one in levels if all(starmap(choices.option, one.choices.items()))]


def other_rules(game: api.Game[Any], choices: Choices) -> list[api.Section]:
    """List the sections that shape a game, and that its levels leave open."""
    taken = {name for level in game.levels for name in (*level.choices, *level.sections)}
    return [one for one in choices.lettered if one.name not in taken]


def by_use(game: api.Game[Any], choices: Choices) -> tuple[list[api.Section], list[api.Section]]:
    """Part the other rules into those that the chooser shows, and those under More rules."""
    rules = other_rules(game, choices)
    usual = [
        one
        for one in rules
        if one.with_levels or any(option.switch for option in one.options) or not game.presets
    ]
    return usual, [one for one in rules if one not in usual]


def has_rare_rules(game: api.Game[Any], choices: Choices) -> bool:
    """Return whether More rules has a choice that is neither the default nor a preset's answer."""
    presets = presets_of(game, choices).values()
    taken = {name for answers in presets for one in answers for name in one.choices}
    rest = (one for one in by_use(game, choices)[1] if one.name not in taken)
    is_changed = any(choices.chosen[one.name] != one.options[0] for one in rest)
    return is_changed or not all(chosen_level(answers, choices) for answers in presets)


def chosen_level(levels: Sequence[api.Level], choices: Choices) -> api.Level | None:
    taken = {(section, option.name) for section, option in choices.chosen.items()}
    return next((level for level in levels if taken >= level.choices.items()), None)


def with_level(choices: Choices, level: api.Level) -> Choices:
    options = {section: choices.option(section, name) for section, name in level.choices.items()}
    return choices.choose({section: option for section, option in options.items() if option})


def asking(choices: Choices, level: api.Level) -> tuple[api.Section, api.Option] | None:
    """Find the option of this level that asks for a value, if it has one."""
    for section, name in level.choices.items():
        if (option := choices.option(section, name)) and option.asks:
            return choices.section(section), option
    return None


def level_text(settings: Settings, hall: str) -> str:
    """Name what is being played. A given or resumed board may be no level, so its hall names it."""
    choices = settings.choices
    if hall == STANDARD_HALL:  # the game has nothing to choose
        return api.printable(settings.game.name)
    level = chosen_level(offered_levels(settings.game, choices), choices)
    rules = other_rules(settings.game, choices)
    is_usual = all(choices.chosen[one.name].name == one.options[0].name for one in rules)
    is_usual &= bool(settings.game.presets or not rules)  # or the rules are the point of the name
    if level and is_usual and hall == settings.hall(choices):
        return api.printable(level.label)
    return hall_label(settings.game, hall)


def typed_level(settings: Settings, text: str) -> Choices:
    """Read the choices that `level NAME` asks for. Options may follow the name, or stand alone."""
    choices, words = settings.choices, text.lower().replace(",", " ").split()
    levels = offered_levels(settings.game, choices)
    if level := next((one for one in levels if one.name.lower() == words[0]), None):
        choices, words = with_level(choices, level), words[1:]
    level = level or chosen_level(levels, choices)
    asked = level and asking(choices, level)
    sections = [
        *map(choices.section, level.sections if level else ()),
        *other_rules(settings.game, choices),
    ]
    options = {
        one.name.lower(): (section, one)
        for section in reversed(sections)
        for one in section.options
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
            raise api.Refused(why)
        choices = choices.choose({section.name: option})
    return choices


def levels_text(settings: Settings, playing: str) -> str:
    choices = settings.choices
    lines = [tr("You are playing {level}. Type level and one of:", level=playing)]
    offered = offered_levels(settings.game, choices)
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
    for section in other_rules(settings.game, choices):
        label, options = section_label(section), _either(section)
        # Translators: to add is to type one of these words after the level's name.
        lines.append(tr("{setting}: add {options}.", setting=label, options=options))
        lines += [f"  {one.name}: {one.help}" for one in section.options if one.help]
    return "\n".join(lines)


def describe(settings: Settings, choices: Choices) -> str:
    try:
        return settings.description(choices)
    except api.Refused as error:
        return str(error)


def _either(section: api.Section) -> str:
    return listed((option.name for option in section.options), either=True)
