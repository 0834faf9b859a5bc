"""The refresh flow, its tasks, and the command line."""

import gc
import os

# Prefect and dbt read these on import, and report usage to their makers without them.
os.environ.update(
    DO_NOT_TRACK="1",
    PREFECT_SERVER_ANALYTICS_ENABLED="false",
    PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY="false",
)

# They also make millions of lasting objects, which the collector would walk again and again.
gc.set_threshold(100_000, 20, 100)
