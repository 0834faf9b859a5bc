with verdicts as (
    select
        *,
        if(stated = 'reversed', -1, 1) * zero as nonessential_median,
        if(stated = 'reversed', -1, 1) * (zero - gap) as essential_median
    from {{ ref('matrix_verdicts') }}
)

select
    dataset,
    file,
    treatment,
    is_on_scale,
    case
        when not is_on_scale and is_effect
            then format(
                'the scale is unknown: the matrix has {} essential and {} nonessential control '
                || 'genes, and {} of each are needed. If nonessentials are 0 and essentials -1, '
                || 'add `kind: scaled`',
                n_essentials, n_nonessentials, {{ fewest_controls() }}
            )
        when not is_on_scale and dataset = 'expression'
            then 'the scale is unknown: log2(TPM + 1) has no values below 0'
        when not is_on_scale then 'the scale is unknown: relative copy numbers are near 1'
        when treatment like 'rescaled%'
            then format(
                '{} so that nonessentials are 0 and essentials -1; they were {:.2f} and {:.2f}',
                treatment, nonessential_median, essential_median
            )
        when treatment = 'log2(x + 1)' then 'taken as TPM, and turned into log2(TPM + 1)'
        when treatment = '2^x' then 'taken as log2 ratios, and turned into ratios'
        when not is_effect and treatment != 'kept'
            then 'taken as absolute copies, and divided by each line''s median'
        when is_effect and not has_controls and stated != 'scaled'
            then 'too few control genes to check the scale, but the values fit it'
    end as note,
    controls,
    n_essentials,
    n_nonessentials,
    essential_median,
    nonessential_median,
    control_auroc
from verdicts
order by dataset
