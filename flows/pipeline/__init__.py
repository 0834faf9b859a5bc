"""A refresh: from a manifest to a published release. Start at `refresh.py`."""
