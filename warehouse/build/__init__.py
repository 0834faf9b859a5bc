"""Tables under construction: what Python writes, and the dbt build on top of it."""
