"""The menus of levels, preferences and saved games."""

from collections.abc import Callable
from functools import partial

from gamerack.api import Level, Option, Refused, Section
from gamerack.core import levels
from gamerack.core.records.saved_games import NONE_SAVED, SavedGame, listing
from gamerack.core.tasks import Task
from gamerack.game.choices import SPOKEN, Choices, option_label, section_label, with_value
from gamerack.tui.session import Session
from gamerack.tui.sheets import Entry, Menu, Prompt


def choose_level(session: Session, typed: str = "") -> None:
    run = session.run

    def choose(level: Level) -> None:
        choices = levels.with_level(run.choices, level)
        if asked := levels.asking(choices, level):
            _with_option(session, choices, *asked, partial(_start, session))
        else:
            _start(session, choices)

    if typed.replace(",", ""):
        _start(session, levels.typed_level(run, typed))
        return
    offered, current = (
        levels.levels(run.game, run.choices),
        levels.chosen_level(run.game, run.choices),
    )
    entries = [
        Entry(
            f"{one.label}: {levels.describe(run, levels.with_level(run.choices, one))}",
            partial(choose, one),
        )
        for one in offered
    ]
    entries += [
        Entry(one.label, partial(session.activate, one))
        for one in run.game.actions
        if one.with_levels
    ]
    session.sheet = Menu("Level", entries, offered.index(current) if current in offered else 0)


def show_preferences(session: Session, draft: Choices | None = None, at: int = 0) -> None:
    """A display setting applies at once. The others wait for the first entry."""
    run, choices = session.run, draft or session.run.choices
    sections = [
        *choices.lettered,
        *(one for one in choices.sections if one.display and one.in_console),
    ]

    def back(at: int, section: Section, chosen: Choices) -> None:
        if section.display:
            run.set_choices(run.choices.choose({section.name: chosen.chosen[section.name]}), False)
        show_preferences(session, chosen, at)

    def options(at: int, section: Section) -> None:
        entries = [
            Entry(
                option_label(one),
                partial(_with_option, session, choices, section, one, partial(back, at, section)),
                one.help,
            )
            for one in section.options
        ]
        current = [one.name for one in section.options].index(choices.chosen[section.name].name)
        session.sheet = Menu(section_label(section), entries, current)

    entries = [
        Entry(f"New game: {levels.describe(run, choices)}", partial(_start, session, choices))
    ]
    for section in sections:
        if section.name != SPOKEN.name:
            label = f"{section_label(section)}: {option_label(choices.chosen[section.name])}"
            entries.append(Entry(label, partial(options, len(entries), section)))
    session.sheet = Menu("Preferences", entries, at)


def show_saved_games(session: Session) -> None:
    run = session.run

    def show(games: list[SavedGame]) -> None:
        if not games:
            raise Refused(NONE_SAVED)
        entries = [
            Entry(
                f"{one.level}: {one.progress}, played {one.played}, left {one.age}",
                partial(session.load, partial(run.resume, one.id)),
            )
            for one in games
        ]
        session.sheet = Menu("Saved games", entries)

    session.look_up(Task(partial(listing, run.game, run.keeper)), show)


def _start(session: Session, choices: Choices) -> None:
    session.change(partial(session.run.set_choices, choices, new_game=True))


def _with_option(
    session: Session,
    choices: Choices,
    section: Section,
    option: Option,
    then: Callable[[Choices], None],
) -> None:
    def choose(picked: Option) -> None:
        overriding = {
            one.name: one.options[0] for one in choices.sections if section.name in one.overrides
        }
        then(choices.choose(overriding | {section.name: picked}))

    if option.asks:
        question = f"Value for {option.name} [{option.value}]?"
        session.sheet = Prompt(
            question, lambda text: choose(with_value(section, option, text or option.value))
        )
    else:
        choose(option)
