"""What a reader is given, and where it puts what it reads."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import pandas as pd
import pyarrow as pa

Rows: TypeAlias = pa.Table | pa.RecordBatch | pd.DataFrame


@dataclass(frozen=True)
class InputFile:
    """One file of a manifest, after globs are expanded."""

    role: str
    """Its manifest key, such as `screens.gene_effect`."""
    path: Path
    label: str = ""
    """The path relative to the manifest, which is how published tables name the file."""
    name: str | None = None
    """Its key, in a role that maps names to files (`networks`, `ohnologs`)."""
    index: int = 0
    """Its place among the role's files, from 0."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The options written beside `path`. Files of the genomes section also carry `build`."""

    @property
    def companions(self) -> dict[str, Path]:
        """The further files that its options name, such as a sample sheet."""
        return {key: value for key, value in self.options.items() if isinstance(value, Path)}

    @property
    def paths(self) -> tuple[Path, ...]:
        return (self.path, *self.companions.values())


class Sink(Protocol):
    """Receives one file's rows. Rows read must equal rows kept plus rows dropped."""

    def write(self, table: str, rows: Rows) -> None:
        """Append to a raw table. The columns `role`, `file` and `file_index` are filled in."""

    def count(self, n_rows: int) -> None:
        """Add to the number of rows read, which `meta.sources` publishes."""

    def drop(self, reason: str, n_rows: int, example: str) -> None:
        """Count rows that were read and left out, for `meta.dropped`."""
