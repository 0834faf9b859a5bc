"""One package per analysis: arrays and frames in, frames out."""

import os
import sys

# numba takes this only from the environment. Importing it here would slow every command's start.
os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = (
    "oncomart.ml.kernel_cache.KernelLocator,UserProvidedCacheLocator,InTreeCacheLocator,"
    "UserWideCacheLocator,IPythonCacheLocator,ZipCacheLocator"
)
# This leaves it in `os.environ`, but hides it from child processes, which may lack oncomart.
os.unsetenv("NUMBA_CACHE_LOCATOR_CLASSES")
if "numba" in sys.modules:
    sys.modules["numba"].core.config.reload_config()
