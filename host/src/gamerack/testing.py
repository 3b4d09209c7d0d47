"""Check that a plugin keeps the whole contract. It needs no test framework.

def test_contract():
    check_plugin("mygame", lines=["a good move", "another"], bad_lines=["a bad one"])
"""

from collections.abc import Sequence

from gamerack.conformance.checks import CHECKS, Playthrough

__all__ = ["ContractError", "check_plugin"]


class ContractError(AssertionError):
    """Lists each check that failed, by name, with what to fix."""


def check_plugin(
    name: str, *, lines: Sequence[str], bad_lines: Sequence[str] = (), seed: int = 1
) -> None:
    """Check the installed game `name`, in temporary folders; raises ContractError.

    `lines` are moves as a player types them in the console, for a game dealt from `seed` with the
    default preferences. `bad_lines` must be refused, like some nonsense of our own.
    The widget is checked if the game has one and Qt can load; without Qt, there is a warning.
    """
    __tracebackhide__ = True
    playthrough = Playthrough(name, lines, bad_lines, seed)
    failures = []
    for title, check in CHECKS.items():
        if fault := playthrough.attempt(check):
            failures.append(f"[{title}] {fault}")
            if title in ("schema", "play"):  # the later checks stand on these
                break
    if failures:
        raise ContractError("\n".join([f"{name} breaks the plugin contract:", *failures]))
