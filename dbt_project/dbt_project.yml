name: oncomart
profile: oncomart

flags:
  send_anonymous_usage_stats: false

models:
  oncomart:
    +materialized: table
    intermediate:
      +schema: intermediate
    core:
      +schema: core
      +contract: &enforced {enforced: true, alias_types: false}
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
