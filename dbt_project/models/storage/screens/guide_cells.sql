{{ config(materialized='view') }}

{{
    stored_cells(
        ref('all_guide_profiles'), ref('guide_keys'), 'guide, dataset', 'lfcs', 'lfc'
    )
}}
