"""Which gene sets a list of genes holds more of than chance would give it."""
