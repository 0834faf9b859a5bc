"""What a refresh runs on: Prefect's server and tasks, workers, signals and the schedule."""
