name: oncomart
profile: oncomart

flags:
  send_anonymous_usage_stats: false

models:
  oncomart:
    +materialized: table
    staging:
      +schema: staging
    core:
      +schema: core
    features:
      +schema: features
    scores:
      +schema: scores
    history:
      +schema: history
    meta:
      +schema: meta
