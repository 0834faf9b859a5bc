"""Failures that a user can act on. The command line prints them without a traceback."""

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
