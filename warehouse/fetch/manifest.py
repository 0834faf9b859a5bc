"""The manifest that a fetch ends with."""

from oncomart.warehouse.fetch.ledger import Ledger
from oncomart.warehouse.recognise import Draft, draft_manifest

MANIFEST = "release.yml"


def update_manifest(ledger: Ledger) -> Draft | None:
    """Covers all files in the folder, unless the manifest there is the user's: then None."""
    manifest = ledger.folder / MANIFEST
    if manifest.is_symlink() or (manifest.exists() and not ledger.is_untouched(MANIFEST)):
        return None
    draft = draft_manifest(ledger.folder)
    draft.write_sheets(ledger.folder)
    unfinished = manifest.with_name(f".{MANIFEST}.draft")
    unfinished.write_text(draft.text, encoding="utf-8")
    ledger.add(MANIFEST, unfinished)
    unfinished.replace(manifest)
    return draft
