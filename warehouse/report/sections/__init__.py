"""One module for each section of the report. Its `section` is None if the release lacks it."""
