"""The base of the API's classes: keyword-only, frozen dataclasses that are quick to define.

`@dataclass(frozen=True)` compiles six methods for each class at every launch, which took a tenth of
the console's start-up. Here they are all shared.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from typing import Any, ClassVar, dataclass_transform


class UnknownFieldError(TypeError):
    """A field that this version of the API does not have."""


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Value:
    __dataclass_fields__: ClassVar[dict[str, Any]]
    _defaults: ClassVar[dict[str, Any]]  # in order, with MISSING for each that is required
    _required: ClassVar[frozenset[str]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # A plugin's own subclass may want all that a dataclass's __init__ can do.
        ours = cls.__module__.startswith("gamerack.api.")
        cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass would take time to make one up
        dataclass(cls, init=not ours, kw_only=True, eq=False, repr=False)
        cls._defaults = {field.name: field.default for field in fields(cls)}
        cls._required = frozenset(name for name, one in cls._defaults.items() if one is MISSING)

    def __init__(self, **given: Any) -> None:
        self.__dict__.update(self._defaults, **given)
        if len(self.__dict__) > len(self._defaults):
            unknown = min(given.keys() - self._defaults.keys())
            raise UnknownFieldError(f'{type(self).__name__} has no field "{unknown}"')
        if not self._required <= given.keys():
            missing = min(self._required - given.keys())
            raise TypeError(f'{type(self).__name__} needs the field "{missing}"')

    def __setattr__(self, name: str, value: object) -> None:
        if name in self.__dict__ or name not in self._defaults:  # all but a subclass's __init__
            raise FrozenInstanceError(f"cannot assign to {name!r}")
        self.__dict__[name] = value

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete {name!r}")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"
