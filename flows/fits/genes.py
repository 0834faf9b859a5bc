"""The fits of the `genes` section."""

from oncomart.flows.fitting import Fit

FITS: tuple[Fit, ...] = ()
