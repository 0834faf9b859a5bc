select
    coalesce(described.model_id, measured.model_id) as model_id,
    coalesce(described.name, described.stripped_name, described.model_id, measured.model_id)
        as name,
    {{ one_spelling('described.lineage') }} as lineage,
    described.patient_id,
    described.ccle_name,
    described.growth_pattern,
    coalesce(measured.is_screened, false) as is_screened,
    coalesce(measured.is_own, false) as is_own,
    {{ one_spelling('described.disease') }} as disease,
    {{ one_spelling('described.subtype') }} as subtype,
    described.sanger_id,
    described.cosmic_id
from {{ source('raw', 'cell_lines') }} as described
full join {{ ref('screen_lines') }} as measured on described.model_id = measured.model_id
order by model_id
