"""The fits of the `genomes` section."""

from oncomart.flows.fitting import Fit

FITS: tuple[Fit, ...] = ()
