"""Fetches a source's files into a folder, and never overwrites a file of the user's."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from oncomart.warehouse.disk import sync
from oncomart.warehouse.errors import OncomartError
from oncomart.warehouse.fetch.client import Patience, open_client
from oncomart.warehouse.fetch.download import Transfer, file_md5, require_space
from oncomart.warehouse.fetch.figshare import find_files
from oncomart.warehouse.fetch.ledger import Ledger
from oncomart.warehouse.fetch.manifest import update_manifest
from oncomart.warehouse.fetch.sources import Catalogue, Download
from oncomart.warehouse.recognise import Draft

LOCK, WORKSPACE = ".fetch.lock", ".fetching"


@dataclass(frozen=True)
class Fetched:
    downloaded: list[str]
    """Files that were there already are only checked, and are not listed."""
    draft: Draft | None
    """None if the folder's manifest is the user's own, and so was left alone."""


def fetch(
    catalogue: Catalogue,
    source: str,
    folder: Path,
    say: Callable[[str], None],
    progress: Callable[[str, float], None],
    patience: Patience,
) -> Fetched:
    datasets = catalogue.datasets_of(source)
    with _locked(folder), open_client(patience, say) as client:
        ledger, workspace = Ledger(folder), folder / WORKSPACE
        # All that can be refused is refused before the first long download.
        pending: list[tuple[Transfer, dict[str, str | None]]] = []
        for key, dataset in datasets.items():
            _refuse_other_release(ledger, catalogue, key)
            say(f"{dataset.title}. Licence: {dataset.licence}")
            downloads = dataset.downloads or find_files(client, catalogue.figshare, dataset)
            for file, download in downloads.items():
                name = f"{dataset.folder}/{file}"
                facts = {"dataset": key, "title": dataset.title, "licence": dataset.licence}
                provenance = {**facts, "url": download.url, "md5": download.md5}
                if not _is_present(ledger, name, download):
                    pending.append((Transfer(name, download, workspace), provenance))
                    continue
                if name not in ledger.entries:
                    ledger.add(name, folder / name, **provenance)
                say(f"{name}: already here")
        require_space(folder, sum((t.download.size or 0) - t.received() for t, _ in pending))

        workspace.mkdir(exist_ok=True)
        for transfer, provenance in pending:
            finished, target = transfer.run(client, progress), folder / transfer.name
            sync(finished)
            target.parent.mkdir(exist_ok=True)
            ledger.add(transfer.name, finished, **provenance)
            finished.replace(target)
        # It may still hold part of another source's file.
        with suppress(OSError):
            workspace.rmdir()
        return Fetched([transfer.name for transfer, _ in pending], update_manifest(ledger))


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    if folder.is_file():
        raise OncomartError(f"{folder} is a file. Give a folder to fetch into")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / LOCK, blocking=False):
            yield
    except Timeout as busy:
        raise OncomartError(f"another fetch is writing to {folder}. Wait for it") from busy


def _refuse_other_release(ledger: Ledger, catalogue: Catalogue, key: str) -> None:
    dataset = catalogue.datasets[key]
    for name, entry in ledger.entries.items():
        if not name.startswith(f"{dataset.folder}/") or entry["dataset"] == key:
            continue
        other = catalogue.datasets.get(str(entry["dataset"]))
        is_rival = other is None or other.series == dataset.series
        if is_rival and (ledger.folder / name).exists():
            raise OncomartError(
                f"{ledger.folder} holds {entry['title']}, which must not be mixed with "
                f"{dataset.title}. Fetch into another folder"
            )


def _is_present(ledger: Ledger, name: str, download: Download) -> bool:
    """False if the file is absent, or is ours and out of date. Anything else in its place stays."""
    path = ledger.folder / name
    if not path.exists():
        return False
    if download.md5 and not download.member and file_md5(path) == download.md5:
        return True
    if ledger.is_untouched(name):
        entry = ledger.entries[name]
        return (entry["url"], entry["md5"]) == (download.url, download.md5)
    raise OncomartError(
        f"{path} is not the file that fetch would put there. Move or delete it, and run again"
    )
