"""The base of the API's classes."""

from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, fields
from typing import Any, dataclass_transform

_FIELDS: dict[type, dict[str, Field[Any]]] = {}


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Value:
    """Makes each subclass, a plugin's own too, a frozen dataclass with keyword-only fields.

    The methods below are shared, as compiling them for every class would slow each launch.
    """

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        made: Any = dataclass(cls, kw_only=True, init=False, eq=False, repr=False)
        _FIELDS[cls] = {one.name: one for one in fields(made)}

    def __init__(self, **given: Any) -> None:
        kind, own = type(self), vars(self)
        for name, one in _FIELDS[kind].items():
            if name in given:
                own[name] = given.pop(name)
            elif one.default is not MISSING:
                own[name] = one.default
            elif one.default_factory is not MISSING:
                own[name] = one.default_factory()
            elif one.init:
                raise TypeError(f"{kind.__name__}() needs the argument {name!r}")
        if given:
            raise TypeError(f"{kind.__name__}() got an unexpected argument {min(given)!r}")
        if check := getattr(self, "__post_init__", None):
            check()

    def __setattr__(self, name: str, value: object = None) -> None:
        raise FrozenInstanceError(f"cannot change the field {name!r}")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _compared(other) == _compared(self)

    def __hash__(self) -> int:
        return hash(_compared(self))

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({shown})"


def _compared(value: Any) -> tuple[object, ...]:
    return tuple(getattr(value, one.name) for one in fields(value) if one.compare)
