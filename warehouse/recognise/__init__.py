"""Works out a manifest from the files in a folder."""

from oncomart.warehouse.recognise.draft import Draft, draft_manifest

__all__ = ["Draft", "draft_manifest"]
