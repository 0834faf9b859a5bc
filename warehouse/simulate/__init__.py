"""Simulated releases in the real file formats, with planted truth."""
