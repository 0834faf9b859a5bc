models:
  - name: donor_outcomes
    description: One row per donor and endpoint that a clinical table gives.
    columns:
      - {name: donor_id, data_type: varchar}
      - {name: endpoint, data_type: varchar}
      - {name: months, data_type: double}
      - {name: has_event, data_type: boolean}
      - {name: is_agreed, data_type: boolean, description: No row of the donor goes on past an event.}
      - {name: is_shared, data_type: boolean, description: Its row fits another donor too.}
