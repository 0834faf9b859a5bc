name: oncomart
profile: oncomart

flags:
  send_anonymous_usage_stats: false
  # A log would hold the rows that `dbt show` prints, in a file that any account can read.
  log_level_file: none

models:
  oncomart:
    +materialized: table
    intermediate:
      +schema: intermediate
    core:
      +schema: core
      +contract: &enforced {enforced: true, alias_types: false}
    storage:
      +schema: storage
      +contract: *enforced
    features:
      +schema: features
    results:
      +schema: results
    scores:
      +schema: scores
      +contract: *enforced
    history:
      +schema: history
      +contract: *enforced
    meta:
      +schema: meta
      +contract: *enforced
