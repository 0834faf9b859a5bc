select distinct
    'genomes.clinical' as role,
    attribute as subject,
    'clinical columns in which the rows of one patient differ. Those values are left out' as warning
from {{ ref('sample_attributes') }}
where not is_agreed

union all

select distinct
    'genomes.clinical' as role,
    donor_id as subject,
    'donors who are followed past an event in another row. That endpoint is left out' as warning
from {{ ref('donor_outcomes') }}
where not is_agreed

union all

select distinct
    'genomes.clinical' as role,
    donor_id as subject,
    'donors who are one patient with another donor, by the clinical table. The outcome counts '
    || 'once. Name each sample''s donor in the sample sheet' as warning
from {{ ref('donor_outcomes') }}
where is_shared

union all

select distinct
    'genomes.clinical' as role,
    donor_id as subject,
    'donors who were merged with another because their samples share calls, but whose outcomes '
    || 'differ. That endpoint is left out. Check these samples for a swap' as warning
from {{ ref('merged_outcomes') }}
where not is_agreed
