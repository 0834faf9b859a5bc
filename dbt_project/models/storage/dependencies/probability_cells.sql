{{ config(materialized='view', meta={'rows_from': ['probability_keys']}) }}

{{
    stored_cells(
        ref('dependency_profiles'), ref('probability_keys'), 'gene_id', 'probabilities', 'probability'
    )
}}
