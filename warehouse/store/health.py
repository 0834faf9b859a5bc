"""Finds what is damaged in a home, and which releases the next one can build on."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from oncomart.warehouse.store import seal
from oncomart.warehouse.store.home import Home
from oncomart.warehouse.store.stored import Release, read_release, release_damage


@dataclass(frozen=True)
class Lineage:
    published: Release | None
    """None also if it is damaged."""
    newest: Release | None
    """The newest whole release of the new one's kind: real, or simulated."""
    damaged: tuple[Path, ...]
    """The folders that were passed over on the way."""


def lineage(home: Home, is_simulated: bool) -> Lineage:
    """Only the releases that a refresh reads are verified, so the cost does not grow with age."""
    damaged = [folder for folder in home.release_folders() if read_release(folder) is None]
    published, newest = home.published(), None
    if published is not None and home.damage_of(home.folder_of(published)):
        damaged.append(home.folder_of(published))
        published = None
    for release in reversed(home.releases()):
        folder = home.folder_of(release)
        if release.is_simulated == is_simulated and folder not in damaged:
            if release == published or not home.damage_of(folder):
                newest = release
                break
            damaged.append(folder)
    return Lineage(published, newest, tuple(damaged))


def damaged_steps(home: Home) -> Iterator[tuple[Path, str]]:
    for entry in sorted(home.steps.glob("[!.]*/")):
        if damage := seal.damage(entry):
            yield entry, damage


def all_damage(home: Home) -> Iterator[tuple[Path, str]]:
    published = home.published_folder()
    if published is not None and not published.is_dir():
        yield published, "the published release is missing"
    for folder in home.release_folders():
        if damage := release_damage(folder):
            yield folder, damage
    yield from damaged_steps(home)
