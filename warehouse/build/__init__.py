"""Tables under construction: the step cache, and dbt runs over it."""
