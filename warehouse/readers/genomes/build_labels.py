"""What a file of calls says of its own build, held against the build that it is read as."""

from collections.abc import Callable, Mapping
from functools import partial

from oncomart.warehouse.errors import InputError
from oncomart.warehouse.readers.genomes.assembly import (
    build_named,
    build_of,
    check_build_name,
    check_length,
)
from oncomart.warehouse.readers.genomes.doubts import Doubts

OVERRULED = "files that state another build than their option `build`, which was followed"


class BuildLabels:
    def __init__(self, doubts: Doubts) -> None:
        self.doubts, self.file = doubts, doubts.file
        self.first: str | None = None
        """The first label of a known build."""

    def check(self, labels: Mapping[str, int | None]) -> None:
        """A table's labels, such as `hg19`, each with the first line that has it."""
        known = {label: line for label, line in labels.items() if build_named(label)}
        for label, line in known.items():
            self.first = self.first or label
            if build_named(label) != build_named(self.first):
                raise InputError(
                    self.file.path,
                    f"the file has rows of build {self.first} and rows of build {label}. Split it "
                    "into one file for each build, and list both.",
                    line,
                )
        for label, line in known.items():
            self._unless_overruled(label, partial(check_build_name, self.file, label, line))

    def check_lengths(self, lengths: Mapping[str, int]) -> None:
        """The lengths of a VCF's contigs."""

        def check() -> None:
            for contig, length in lengths.items():
                check_length(self.file.path, build_of(self.file), contig, length)

        self._unless_overruled("##contig", check)

    def _unless_overruled(self, label: str, check: Callable[[], None]) -> None:
        """Converted files often keep their old label, so the file's option `build` comes first."""
        try:
            check()
        except InputError:
            if "file_build" not in self.file.options:
                raise
            self.doubts.name(OVERRULED, label)
