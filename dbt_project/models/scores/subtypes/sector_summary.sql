with pooled as (
    select
        sector,
        protocol,
        classifier,
        avg(f1) filter (not is_permuted) as mean_f1,
        median(f1) filter (not is_permuted) as median_f1,
        quantile_cont(f1, 0.25) filter (not is_permuted) as lower_quartile_f1,
        quantile_cont(f1, 0.75) filter (not is_permuted) as upper_quartile_f1,
        avg(f1) filter (is_permuted) as permuted_mean_f1,
        median(f1) filter (is_permuted) as permuted_median_f1
    from {{ ref('sector_f1') }}
    group by sector, protocol, classifier
),

distances as (
    select
        sector,
        protocol,
        classifier,
        sum(abs(median_f1 - permuted_median_f1)) as l1_distance,
        count(*) as n_subtypes,
        min(n_donors) as min_donors
    from {{ ref('sector_subtype_summary') }}
    group by sector, protocol, classifier
)

select
    pooled.*,
    distances.l1_distance,
    distances.n_subtypes,
    distances.min_donors
from pooled
inner join distances
    on
        pooled.sector = distances.sector
        and pooled.protocol = distances.protocol
        and pooled.classifier = distances.classifier
