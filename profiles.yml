# A refresh sets ONCOMART_BUILD_DATABASE to a private file of views over the step cache.
oncomart:
  target: build
  outputs:
    build:
      type: duckdb
      path: "{{ env_var('ONCOMART_BUILD_DATABASE', 'build.duckdb') }}"
      keep_open: false
      # DuckDB spreads each model over the cores itself.
      threads: 1
