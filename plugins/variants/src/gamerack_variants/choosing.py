"""Choosing a level: the preferences that make one, and the `level` command."""

import gamerack.api as api
from gamerack_variants.language import listed, plural, tr, tr_in
from gamerack_variants.level import (
    GRADE_LABELS,
    GRADES,
    LARGEST,
    SMALLEST,
    Level,
    checked,
    parse_level,
    parse_shape,
)
from gamerack_variants.play import State
from gamerack_variants.rules import RULES
from gamerack_variants.rules.rule import Kind

_SIZES = {
    "small": ("5x5", tr_in("size", "Small")),
    "medium": ("6x6", tr_in("size", "Medium")),
    "large": ("8x8", tr_in("size", "Large")),
    "custom": ("7x7", tr_in("size", "Custom")),
}
_KINDS = {
    Kind.NEIGHBOURHOOD: (tr("Neighbours"), []),
    Kind.NUMBERS: (tr("Numbers"), [api.Option(name="true", label=tr_in("numbers", "True"))]),
    Kind.BOMBS: (tr("Bombs"), [api.Option(name="anywhere", label=tr_in("bombs", "Anywhere"))]),
}
_SIDES = [api.Field(label=one, low=SMALLEST, high=LARGEST) for one in (tr("Width"), tr("Height"))]

SECTIONS = [
    api.Section(
        name="Size",
        label=tr("Size"),
        parse=parse_shape,
        options=[
            api.Option(
                name=size if name != "custom" else name,
                label=label,
                value=size,
                asks=name == "custom",
                fields=_SIDES * (name == "custom"),
            )
            for name, (size, label) in _SIZES.items()
        ],
    ),
    *(
        api.Section(
            name=kind.value,
            label=label,
            options=usual
            + [
                api.Option(name=one.key, label=one.name, help=one.sentence)
                for one in RULES.values()
                if one.kind is kind
            ],
        )
        for kind, (label, usual) in _KINDS.items()
    ),
    api.Section(
        name="Grade",
        label=tr("Grade"),
        options=[
            api.Option(
                name=name,
                label=GRADE_LABELS[name],
                help=plural(
                    "A step takes at most {count} clue.",
                    "A step takes at most {count} clues.",
                    most,
                ),
            )
            for name, most in GRADES.items()
        ],
    ),
]
LEVELS = [
    api.Level(name=one.name, label=one.label, choices={"Size": one.name})
    for one in SECTIONS[0].options
]


def new(context: api.Context) -> str:
    chosen = context.preferences
    keys = checked(chosen[kind.value] for kind in Kind if chosen[kind.value] in RULES)
    if chosen["Grade"] not in GRADES:
        raise api.Refused(tr("The grades are {grades}.", grades=listed(GRADES)))
    return str(Level(keys, chosen["Size"], chosen["Grade"]))


def choose(state: State, text: str, context: api.Context) -> api.Reply:
    """Read a level, and hand it on to the host's `level` as the options that make it."""
    if not text:
        # Translators: the line after the colon is typed, so it stays in English.
        how = tr(
            "You are playing {level}. To choose another, type a line like: level hex+liar 6x6 hard",
            level=state.level.label,
        )
        return api.Reply(
            message="\n".join([how, *(f"  {key}: {one.sentence}" for key, one in RULES.items())])
        )
    level = parse_level(text, state.level)
    size = str(level.shape)
    words = [size] if any(one.name == size for one in LEVELS) else ["custom", size]
    words += [
        rule.key if (rule := level.rule(kind)) else usual[0].name
        for kind, (_, usual) in _KINDS.items()
    ]
    return api.Reply(
        then=api.Suggestion(label="", word="level", argument=" ".join([*words, level.grade]))
    )
