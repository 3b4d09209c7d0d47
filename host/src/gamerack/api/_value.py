"""The base of the API's classes: keyword-only, frozen dataclasses.

They share their comparing and printing, as compiling those for each class would show at launch.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Self, dataclass_transform


class UnknownFieldError(TypeError):
    """A field that this version of the API does not have."""


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Value:
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(cls, kw_only=True, frozen=True, eq=False, repr=False)

    def __new__(cls, *_: Any, **fields: Any) -> Self:
        if unknown := fields.keys() - cls.__dataclass_fields__.keys():
            raise UnknownFieldError(f'{cls.__name__} has no field "{min(unknown)}"')
        return super().__new__(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"
