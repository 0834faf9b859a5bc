"""Failures that a user can act on. The command line prints them without a traceback."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path


class OncomartError(Exception):
    """Says what is wrong, where, and what to do."""


class InputError(OncomartError):
    """A fault in a manifest or in a file that it names."""

    def __init__(self, file: Path | str, problem: str, line: int | None = None) -> None:
        super().__init__(file, problem, line)
        self.file, self.problem, self.line = file, problem, line

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.problem}"


class InputErrors(OncomartError):
    """Several faults, reported together so that they can be mended together."""

    def __init__(self, errors: Sequence[OncomartError]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        if len(self.errors) == 1:
            return str(self.errors[0])
        return "\n  ".join([f"{len(self.errors)} problems:", *map(str, self.errors)])


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or all of them when none is near."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    # `STAGE` is spelt more like `AGE` than like `STAGE_AT_DIAGNOSIS`.
    longer = [choice for choice in by_lower_case if choice.startswith(f"{word.lower()}_")]
    if nearest := longer[:1] or get_close_matches(word.lower(), by_lower_case, n=1):
        return f"Did you mean `{by_lower_case[nearest[0]]}`?"
    return f"Choose from: {', '.join(by_lower_case.values())}"
