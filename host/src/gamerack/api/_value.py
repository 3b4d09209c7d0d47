"""The base of the API's classes: keyword-only, frozen dataclasses that are quick to define.

`@dataclass(frozen=True)` compiles six methods for each class at every launch, which shows in the
console's start-up. Here only `__init__` is compiled, and the rest are shared.
"""

from dataclasses import FrozenInstanceError, dataclass
from typing import dataclass_transform


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Value:
    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(cls, kw_only=True, eq=False, repr=False)

    def __setattr__(self, name: str, value: object) -> None:
        if name in self.__dict__:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        self.__dict__[name] = value

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"
