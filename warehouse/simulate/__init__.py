"""Simulated releases: files in the real formats, with a known truth planted in them."""

from oncomart.warehouse.simulate.depmap_eras import ERAS
from oncomart.warehouse.simulate.release import simulate
from oncomart.warehouse.simulate.sizes import DEMO, FULL, Sizes

__all__ = ["DEMO", "ERAS", "FULL", "Sizes", "simulate"]
