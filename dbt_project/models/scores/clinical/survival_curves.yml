models:
  - name: survival_curves
    description: >
      One row per survival curve and time. Each subtype has a curve for each endpoint, and each row
      of `survival` with a false discovery rate below 0.05 has two.
    columns:
      - {name: subtype, data_type: varchar, description: '{{ doc("cohort") }}'}
      - name: endpoint
        data_type: varchar
        description: The endpoint of `outcomes`, such as `OS` for overall survival.
      - name: gene_id
        data_type: varchar
        description: The driver's ID. NULL in the curve of the whole subtype.
      - name: symbol
        data_type: varchar
        description: The driver's symbol. NULL in the curve of the whole subtype.
      - name: is_altered
        data_type: boolean
        description: Whether this is the curve of the donors in whom the driver is altered.
      - name: n_donors
        data_type: bigint
        description: The donors of the curve, who are at least 10.
      - name: months
        data_type: bigint
        description: A round time. A curve ends when fewer than 10 donors are at risk.
      - name: survival
        data_type: double
        description: The Kaplan-Meier estimate of the share without an event at that time.
      - name: n_at_risk
        data_type: bigint
        description: The donors who are still followed, without an event, at that time.
