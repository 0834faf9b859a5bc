"""Which genes are mutated in more donors, or in other ways, than chance allows."""
