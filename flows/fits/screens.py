"""The fits of the `screens` section."""

from oncomart.flows.fitting import Fit

FITS: tuple[Fit, ...] = ()
