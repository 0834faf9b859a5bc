oncomart:
  target: last_build
  outputs:
    # What the last refresh built. Published releases are other files, which dbt never opens.
    last_build: &duckdb
      type: duckdb
      path: "{{ env_var('ONCOMART_HOME', 'oncomart-data') }}/dbt-build/build.duckdb"
      # For a model in none of the layers, such as one of the manifest's `sql_models`.
      schema: custom
      keep_open: false
      # DuckDB spreads each model over the cores itself.
      threads: 1
    # The same database while a refresh has it. With no home in its path, dbt's parse can be reused.
    refresh:
      <<: *duckdb
      path: build.duckdb
      # Else dbt checkpoints after every model.
      keep_open: true
