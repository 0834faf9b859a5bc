"""A lab's own screens as read counts of guides, with what describes their samples and guides."""
