"""The parts of `oncomart compare` that decide which cell lines stand on each side."""
