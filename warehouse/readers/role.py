"""The one declaration of a kind of input, which serves the manifest, the refresh and `init`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from oncomart.warehouse.readers.base import InputFile, Sink

OptionKind = Literal["text", "list", "integer", "number", "flag", "mapping", "file", "build"]
"""A `build` reaches the reader as `file_build`, since `build` is that of the release."""
Options: TypeAlias = dict[str, OptionKind]


def texts(*names: str) -> Options:
    """Options that take one value, such as the header of a column."""
    return dict.fromkeys(names, "text")


@dataclass(frozen=True)
class When:
    """Signs of a kind of file, which must all hold."""

    name: str = ""
    """A pattern in the file's name, in lower case and without extension or punctuation."""
    path: str = ""
    """A pattern in its path below the folder, in lower case."""
    text: str = ""
    """A pattern in its first lines."""
    header: Sequence[Sequence[str]] = ()
    """Lists of spellings. The header must have one of each list."""
    matrix: bool = False
    """Its first rows are those of a table of numbers."""
    counts: bool = False
    """Its first rows hold whole numbers from 0 up, in two or more columns."""


@dataclass(frozen=True, eq=False)
class Signature:
    """How `oncomart init` knows one kind of file. It prefers a role's earlier kinds."""

    what: str
    """What the summary calls the file."""
    when: Sequence[When]
    """One of these must hold."""
    rank: int = 50
    """The lowest that fits decides, so a specific signature stands below a loose one."""
    key: str | None = None
    """The file's name in a role that maps names to files. By default it is the file's own."""
    options: Mapping[str, str | list[str]] = field(default_factory=dict)
    """Written beside the path. A list of spellings stands for the headers that the file has."""
    unused: str = ""
    """For a file without a role, why no analysis reads it."""
    role: str = ""
    """Filled in from the role that lists it."""


@dataclass(frozen=True)
class Role:
    key: str
    """Its place in the manifest, such as `screens.gene_effect`."""
    purpose: str
    """What it brings, for the comments and the summary of `oncomart init`."""
    writes: tuple[str, ...]
    """Sources of the dbt project, as `raw.name`. Their YAML is the one schema."""
    read: Callable[[InputFile, Sink], None]
    check: Callable[[InputFile], object]
    """Looks at the start of the file only, and raises `InputError` where `read` would."""
    shape: Literal["one", "list", "named"] = "one"
    is_required: bool = False
    """Within its section, when the manifest has that section."""
    instead: str | None = None
    """Another role that makes this required one needless."""
    needs: tuple[str, ...] = ()
    """Roles without which this one is of no use."""
    borrows: tuple[str, ...] = ()
    """Roles whose file this one's reader gets too, as an option of that name."""
    gives_features: bool = False
    """The cancer-gene model needs one such role. Publication counts are never a feature."""
    options: Mapping[str, OptionKind] = field(default_factory=dict)
    required_options: tuple[str, ...] = ()
    signatures: Sequence[Signature] = ()
    module: str = ""
    """Filled in with the module that declares it, by whose code its cached rows are keyed."""

    @property
    def section(self) -> str:
        return self.key.rpartition(".")[0]

    @property
    def name(self) -> str:
        return self.key.rpartition(".")[2]
