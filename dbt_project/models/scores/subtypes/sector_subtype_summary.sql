select
    sector,
    protocol,
    classifier,
    subtype,
    n_donors,
    median(f1) filter (not is_permuted) as median_f1,
    quantile_cont(f1, 0.25) filter (not is_permuted) as lower_quartile_f1,
    quantile_cont(f1, 0.75) filter (not is_permuted) as upper_quartile_f1,
    median(f1) filter (is_permuted) as permuted_median_f1
from {{ ref('sector_f1') }}
group by sector, protocol, classifier, subtype, n_donors
