{{ config(materialized='view') }}

{{
    stored_cells(
        ref('dependency_profiles'), ref('probability_keys'), 'gene_id', 'probabilities', 'probability'
    )
}}
