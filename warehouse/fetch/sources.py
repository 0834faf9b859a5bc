"""The catalogue of what can be fetched: `sources.yml`, or a user's own in that layout."""

import re
from pathlib import Path
from typing import Annotated, Self

import yaml
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError, model_validator

from oncomart.warehouse.errors import InputError, OncomartError, suggestion

BUILT_IN = Path(__file__).with_name("sources.yml")

# Every path that a fetch writes is made of these. No name from a server or an archive is used.
PlainName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,199}$")]
Address = Annotated[str, StringConstraints(pattern=r"^https?://[^/\s]+\S*$")]
Md5 = Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{32}$", to_lower=True)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Download(_Entry):
    url: Address
    size: int | None = None
    md5: Md5 | None = None
    member: str | None = None
    """A glob for the name of the one file to keep from a zip archive."""
    last_line: str | None = None
    """The line by which the server says that its answer is whole. It is not saved."""


class Dataset(_Entry):
    title: str
    licence: str
    folder: PlainName
    series: str | None = None
    """A folder holds one dataset of each series. Datasets that name none are of one series."""
    article: int | None = None
    files: tuple[PlainName, ...] = ()
    downloads: dict[PlainName, Download] = {}

    @model_validator(mode="after")
    def _names_its_files_one_way(self) -> Self:
        if (self.article is None) == bool(self.files) or bool(self.files) == bool(self.downloads):
            raise ValueError("give either `article` and `files`, or `downloads`")
        return self


class Catalogue(_Entry):
    figshare: Address = "https://api.figshare.com/v2"
    sources: dict[str, tuple[str, ...]]
    datasets: dict[str, Dataset]

    @model_validator(mode="after")
    def _sources_name_datasets(self) -> Self:
        named = {name for names in self.sources.values() for name in names}
        if unknown := named - self.datasets.keys():
            raise ValueError(f"`datasets` lacks {', '.join(sorted(unknown))}")
        return self

    def datasets_of(self, source: str) -> dict[str, Dataset]:
        sources = {name.lower(): names for name, names in self.sources.items()}
        if source.lower() in sources:
            return {name: self.datasets[name] for name in sources[source.lower()]}
        if re.fullmatch(r"depmap-(2[5-9]|[3-9]\d)q[1-4]", source.lower()):
            raise OncomartError(
                "DepMap's releases after 24Q4 are only on its portal. Download them in a browser "
                "from https://depmap.org/portal/data_page, then run `oncomart init DIR`"
            )
        raise OncomartError(f"there is no source `{source}`. {suggestion(source.lower(), sources)}")


def load_catalogue(path: Path = BUILT_IN) -> Catalogue:
    try:
        return Catalogue.model_validate(yaml.safe_load(path.read_bytes()))
    except yaml.YAMLError as error:
        raise InputError(path, f"this is not valid YAML: {error}") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the catalogue"
        raise InputError(path, f"{place}: {first['msg']}") from error
