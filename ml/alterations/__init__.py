"""Finds where a cohort gains or loses short stretches of DNA more often than by chance."""
