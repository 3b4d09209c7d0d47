"""The versions of a stored format, and the steps from each to the next."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from gamerack.api import Refused
from gamerack.language import tr

Content = TypeVar("Content")


class NewerFormatError(Refused):
    """Written by a later version, so it must be left as it is."""


class Versions(NamedTuple, Generic[Content]):
    """The first step turns version 1 into version 2, and so on. A released step never changes."""

    steps: Sequence[Callable[[Content], Content]] = ()

    @property
    def current(self) -> int:
        return len(self.steps) + 1

    def upgraded(self, content: Content, version: int) -> Content:
        if version > self.current:
            raise NewerFormatError(
                tr("it is from a newer Gamerack (format {version})", version=version)
            )
        for step in self.steps[max(version, 1) - 1 :]:
            content = step(content)
        return content
