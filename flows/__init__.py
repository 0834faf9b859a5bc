"""The refresh flow, its tasks, and the command line."""

import os

# Prefect and dbt read these on import, and report usage to their makers without them.
os.environ.update(
    DO_NOT_TRACK="1",
    PREFECT_SERVER_ANALYTICS_ENABLED="false",
    PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY="false",
)
