models:
  - name: outcomes
    description: One row per donor and survival endpoint for which both a time and a status are known.
    data_tests: [{grain: {arguments: {columns: [donor_id, endpoint]}}}]
    columns:
      - {name: donor_id, data_type: varchar, description: "The donor, as in `samples`."}
      - name: endpoint
        data_type: varchar
        description: Such as `OS` for overall survival, or `PFS` for progression-free survival.
      - {name: months, data_type: double, description: The time to the event or to the last follow-up.}
      - {name: has_event, data_type: boolean, description: "True if the event happened, and false if the donor is censored."}
      - {name: age, data_type: double, description: "The donor's age in years, if a clinical table gives it."}
