"""Which knockouts matter more in one arm of a screen than in its control arm."""
