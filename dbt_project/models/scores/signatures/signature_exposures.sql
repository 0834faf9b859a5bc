with signatures as (
    select
        signature,
        min(cause) as cause
    from {{ ref('signature_causes') }}
    group by signature
)

select
    tumours.sample_id,
    tumours.subtype,
    signatures.signature,
    signatures.cause,
    exposures.n_mutations,
    exposures.share,
    exposures.share_low,
    exposures.share_high,
    exposures.probability,
    exposures.pooled_share,
    tumours.cosine,
    case
        when tumours.reason is not null then tumours.reason
        when exposures.share is null then 'the signatures for its assay lack this one'
    end as reason
from {{ ref('tumour_signatures') }} as tumours
cross join signatures
left join {{ ref('exposures') }} as exposures
    on tumours.sample_id = exposures.sample_id and signatures.signature = exposures.signature
order by tumours.sample_id asc, exposures.share desc, signatures.signature asc
