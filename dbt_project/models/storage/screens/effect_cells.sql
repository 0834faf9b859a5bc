{{ config(materialized='view') }}

{{
    stored_cells(
        ref('effect_profiles'), ref('effect_keys'), 'gene_id, dataset', 'effects', 'effect'
    )
}}
