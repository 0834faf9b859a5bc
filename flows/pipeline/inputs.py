"""A release's inputs, checked and fingerprinted before any long work."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from oncomart.flows.pipeline.settings import Settings, read_settings
from oncomart.warehouse.digests import digest, file_sha256
from oncomart.warehouse.errors import InputError, InputErrors, OncomartError
from oncomart.warehouse.manifest import Manifest, inspect_manifest
from oncomart.warehouse.readers import own
from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.roles import ROLES


@dataclass(frozen=True)
class Inputs:
    manifest: Manifest
    settings: Settings
    checksums: Mapping[Path, str]
    stamps: Mapping[Path, tuple[int, int]]

    def describe(self, file: InputFile) -> list[object]:
        """All of a file that can reach a table."""
        companions = {key: self.checksums[path] for key, path in file.companions.items()}
        options = {**file.options, **companions}
        return [file.role, file.label, file.name, options, self.checksums[file.path]]

    @property
    def fingerprint(self) -> str:
        manifest = self.manifest
        files = [self.describe(file) for file in manifest.files]
        return digest(
            manifest.name, manifest.is_simulated, manifest.subtypes, manifest.settings, files
        )

    def confirm_unchanged(self, file: InputFile) -> None:
        """Else rows would be cached under the checksum of other bytes."""
        for path in file.paths:
            if stamp(path) != self.stamps[path]:
                raise InputError(path, "it changed during the refresh. Refresh once it is whole")


def stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def check_inputs(
    path: Path, can_wait: Callable[[InputFile], bool] = lambda file: False
) -> tuple[Manifest, Settings]:
    """Read the manifest and the start of each file, and report every problem at once.

    The files that `can_wait` are left for the caller to give to `check_files`.
    """
    manifest, faults = inspect_manifest(path)
    problems: list[OncomartError] = [*faults]
    try:
        settings = read_settings(manifest)
    except InputErrors as invalid:
        problems += invalid.errors
    check_files(manifest, [file for file in manifest.files if not can_wait(file)], problems)
    return manifest, settings


def check_files(
    manifest: Manifest, files: Iterable[InputFile], earlier: Iterable[OncomartError] = ()
) -> None:
    problems = [*earlier]
    for file in files:
        if file.role.startswith("genomes.") and manifest.build is None:
            continue
        try:
            if file.role != "sql_models":
                (own.check if file.role == "tables" else ROLES[file.role].check)(file)
        except InputError as problem:
            problems.append(problem)
        except OSError as error:
            problems.append(InputError(file.path, f"cannot be read: {error.strerror or error}"))
    if problems:
        raise InputErrors(list({str(problem): problem for problem in problems}.values()))


def gather_inputs(
    manifest: Manifest,
    settings: Settings,
    threads: int,
    checksum: Callable[[Path], str] = file_sha256,
) -> Inputs:
    stamps = {path: stamp(path) for file in manifest.files for path in file.paths}
    with ThreadPoolExecutor(threads) as pool:
        checksums = dict(zip(stamps, pool.map(checksum, stamps), strict=True))
    return Inputs(manifest, settings, checksums, stamps)
