name: oncomart
profile: oncomart

flags:
  send_anonymous_usage_stats: false
  # A log would hold the rows that `dbt show` prints, in a file that any account can read.
  log_level_file: none
  # A user's `ref` finds their own model before one of ours that has the same name.
  require_ref_searches_node_package_before_root: true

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
