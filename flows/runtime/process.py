"""Settings of the whole process, which only a process of oncomart's own may take."""

import gc
import os

# Prefect and dbt read these on import, and report usage to their makers without them.
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
}


def take_over_process() -> None:
    os.environ.update(NO_TELEMETRY)
    # They also make millions of lasting objects, which the collector would walk again and again.
    gc.set_threshold(100_000, 20, 100)
