"""The manifest's `settings`, checked against what each analysis takes."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from oncomart.ml.cancer_genes.settings import GenesSettings
from oncomart.ml.common import AnalysisSettings
from oncomart.ml.screens.settings import ScreensSettings
from oncomart.ml.subtypes.settings import GenomesSettings
from oncomart.warehouse.errors import InputError, InputErrors, suggestion
from oncomart.warehouse.manifest import Manifest


class Settings(AnalysisSettings):
    seed: int = Field(default=0, ge=0, lt=1_000_000_000)
    screens: ScreensSettings = ScreensSettings.model_validate({})
    genes: GenesSettings = GenesSettings.model_validate({})
    genomes: GenomesSettings = GenomesSettings.model_validate({})


def read_settings(manifest: Manifest) -> Settings:
    try:
        return Settings.model_validate(manifest.settings)
    except ValidationError as invalid:
        problems = []
        for error in invalid.errors():
            keys = [str(key) for key in error["loc"]]
            place = ".".join(["settings", *keys])
            if error["type"] == "extra_forbidden":
                problem = f"unknown key `{place}`. {suggestion(keys[-1], _known_keys(keys[:-1]))}"
            elif error["type"] == "model_type":
                problem = f"`{place}` needs indented keys below it"
            else:
                problem = f"`{place}`: {error['msg']}"
            problems.append(InputError(manifest.path, problem))
        raise InputErrors(problems) from invalid


def only(settings: BaseModel, patterns: Sequence[str], place: str = "") -> Any:
    """A copy without the other settings, so that a fit cannot read one that its cache ignores."""
    chosen = settings.model_copy()
    for name, value in settings:
        if any(fnmatchcase(place + name, pattern) for pattern in patterns):
            continue
        if any(pattern.startswith(f"{place}{name}.") for pattern in patterns):
            vars(chosen)[name] = only(value, patterns, f"{place}{name}.")
        else:
            del vars(chosen)[name]
    return chosen


def _known_keys(parents: list[str]) -> list[str]:
    group: object = Settings()
    for key in parents:
        group = group[0] if isinstance(group, tuple) else getattr(group, key)
    return list(type(group).model_fields) if isinstance(group, BaseModel) else []
