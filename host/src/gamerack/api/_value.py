"""The base of the API's classes: keyword-only, frozen dataclasses that are quick to define.

`@dataclass(frozen=True)` compiles six methods for each class at every launch, which shows in the
console's start-up. Here only `__init__` is compiled, and the rest are shared.
"""

from dataclasses import FrozenInstanceError, dataclass
from typing import Any, ClassVar, Self, dataclass_transform


class UnknownFieldError(TypeError):
    """A field that this version of the API does not have."""


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Value:
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(cls, kw_only=True, eq=False, repr=False)

    def __new__(cls, *_: Any, **fields: Any) -> Self:
        if unknown := fields.keys() - cls.__dataclass_fields__.keys():
            raise UnknownFieldError(f'{cls.__name__} has no field "{min(unknown)}"')
        return super().__new__(cls)

    def __setattr__(self, name: str, value: object) -> None:
        # __init__ sets each field once; after that there is nothing left to set.
        if name in self.__dict__ or name not in self.__dataclass_fields__:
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
