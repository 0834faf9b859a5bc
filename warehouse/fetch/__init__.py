"""Verified downloads of public releases."""
