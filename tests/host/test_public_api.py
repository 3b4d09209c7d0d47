"""What is public is promised. A line of this list changes only with a step in the changelog."""

import copy
import dataclasses
import enum
import inspect
import pickle
import re
from pathlib import Path

import pytest

from gamerack import api, testing
from support.samples import ROOT

AUTHORS, STARTER = ROOT / "docs/authors", ROOT / "host/src/gamerack/cli/starter"


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    text = str(inspect.Signature([one.replace(annotation=one.empty) for one in parameters]))
    return re.sub(r"<function .*? at 0x\w+>", "<function>", text)


def described(name, thing):
    if isinstance(thing, enum.EnumType):
        yield f"{name}: {', '.join(f'{member.name}={member.value}' for member in thing)}"
    elif inspect.isclass(thing):
        yield f"class {name}"
        for field in dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ():
            default = "" if field.default is dataclasses.MISSING else f" = {field.default!r}"
            assert field.kw_only
            yield re.sub(
                r"<function .* at 0x\w+>", "<function>", f"  {field.name}: {field.type}{default}"
            )
        fields = getattr(thing, "__dataclass_fields__", {})
        for key, member in vars(thing).items():
            is_public = key[0] != "_" or (
                key == "__init__" and (thing is testing.Driver or issubclass(thing, Exception))
            )
            if isinstance(member, property):
                yield f"  {key}"
            elif inspect.isfunction(member) and is_public and key not in fields:
                yield f"  {key}{signature(member)}"
    else:
        yield name + (signature(thing) if inspect.isfunction(thing) else "")


def public_lines():
    return [
        line
        for module in (api, testing)
        for name in module.__all__
        for line in described(name, getattr(module, name))
    ]


def test_the_public_names_and_signatures_are_as_pinned():
    assert public_lines() == Path(__file__).with_name("public_api.txt").read_text().splitlines()


def test_the_reference_covers_every_public_name():
    page = (AUTHORS / "plugin-reference.md").read_text(encoding="utf-8")
    names = {re.match(r"(?:class |  )?(\w+)", line)[1] for line in public_lines()} - {"__init__"}
    assert {name for name in names if not re.search(rf"`[\w.@]*\b{name}\b", page)} == set()


def test_the_host_names_no_game():
    files = [path for path in (ROOT / "host/src").rglob("*") if path.suffix in (".py", ".svg")]
    game_words = re.compile(r"minesweeper|2048|\bbombs?\b|\bpeek\b|\bcheat\b", re.IGNORECASE)
    assert files and [path for path in files if game_words.search(path.read_text("utf-8"))] == []


def test_the_tutorial_shows_its_files_as_they_are():
    page = (AUTHORS / "writing-a-plugin.md").read_text(encoding="utf-8")
    files = [path for path in STARTER.rglob("*") if path.suffix in (".py", ".toml")]
    assert len(files) == 4 and all(path.read_text("utf-8") in page for path in files)


@pytest.mark.parametrize("name", ["more-grids.md", "your-own-views.md"])
def test_the_manual_quotes_the_examples_as_they_are(name):
    page = (AUTHORS / name).read_text(encoding="utf-8")
    source = "".join(path.read_text("utf-8") for path in (AUTHORS / "examples").rglob("*.py"))
    quoted = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert quoted and [code for code in quoted if code not in source] == []


def test_values_are_frozen_and_compare_hash_and_print_by_their_fields():
    for name in ("score", "typo"):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(api.Status(), name, 1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        del api.Status().score
    assert copy.deepcopy(api.Status(score=1)) == pickle.loads(pickle.dumps(api.Status(score=1)))
    assert {api.Option(name="a"), api.Option(name="a")} == {api.Option(name="a", value="")}
    assert api.Status(score=1) != api.Status(score=2) != api.Reply()
    assert repr(api.Figure(key="k", value=1)) == "Figure(key='k', value=1, label='', help='')"


def test_a_value_names_a_field_that_is_missing_or_unknown():
    with pytest.raises(TypeError, match="'name'"):
        api.Option()
    with pytest.raises(TypeError, match="'nmae'"):
        api.Option(name="a", nmae="b")
