{{ config(materialized='view', meta={'rows_from': ['guide_keys']}) }}

{{
    stored_cells(
        ref('all_guide_profiles'), ref('guide_keys'), 'guide, dataset', 'lfcs', 'lfc'
    )
}}
