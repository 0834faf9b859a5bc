with files as (
    select distinct
        role,
        file
    from {{ ref('matrix_gene_matches') }}
),

matrices as (
    select
        statistics.*,
        files.file,
        coalesce(statistics.kind, '') as stated,
        -- The values of fewer genes say nothing by their shape.
        statistics.n_genes >= 50 or statistics.has_controls as has_shape,
        -- The median of a few essentials is rough.
        0.6 / sqrt(greatest(statistics.n_essentials, 1)) as slack
    from {{ ref('matrix_statistics') }} as statistics
    inner join files on statistics.role = files.role
),

effects as (
    select
        *,
        if(stated = 'reversed', -1, 0) as floor_of_share,
        if(has_controls, control_auroc < 0.3, has_shape and stated = '' and p99 > -2 * p01)
            as is_backwards,
        case
            when has_shape and lowest = highest
                then 'an empty template or a failed export: every value is the same'
            when is_centred then 'z-scores or effects centred by gene: every gene has a mean of 0'
            when has_shape and lowest >= floor_of_share and highest <= floor_of_share + 1
                then 'probabilities of dependency or p-values: every value is between 0 and 1'
            when has_shape and lowest >= 0
                then 'counts, ranks, expression or unlogged fold changes: no value is negative'
            when is_backwards and stated = 'reversed'
                then 'effects that point the right way already. Remove `kind: reversed`'
            when is_backwards
                then
                    'Bayes factors, or effects with the opposite sign: '
                    || if(has_controls, 'essential genes lie highest', 'the long tail is positive')
                    || '. If higher means more needed, add `kind: reversed`'
                    || if(controls = 'list', ', unless the control lists are swapped', '')
            when has_controls and (control_auroc < 0.7 or gap <= 0)
                then
                    'z-scores, differences between conditions or a failed screen: essential genes '
                    || format('are not depleted (AUROC {:.2f})', control_auroc)
        end as looks_like,
        -- Lists differ in depth, and a knockdown goes less deep than a knockout.
        stated = 'scaled' or (
            stated = '' and abs(zero) <= 0.1 + slack / 4
            and gap >= if(dataset = 'rnai', 0.2, 0.8 - slack)
            and gap <= if(controls = 'list', 1.35, 1.5) + slack
        ) as is_level,
        case
            when stated = 'scaled' then 'kept'
            when not has_controls then if(stated = 'reversed', 'negated', 'kept')
            when is_uneven or (is_level and n_odd_lines > 0) then 'rescaled by line'
            when is_level then 'kept'
            else 'rescaled'
        end as treatment,
        stated = 'scaled' or has_controls
        or (p01 between -3 and -0.5 and p99 between -0.25 and least(1, -p01)) as is_on_scale
    from matrices
    where is_effect
),

expression as (
    select
        *,
        case
            when is_centred or p25 < -0.25
                then 'z-scores, ratios or effects, not log2(TPM + 1): many values are negative'
            when has_controls and control_auroc > 0.3
                then 'copy numbers or effects: essential genes are not above nonessential ones'
            when has_shape and stated = '' and p25 > 0.7 and p75 < 1.3
                then 'copy numbers: most values are close to 1'
            when has_shape and stated = '' and is_whole and p99 > 25
                then 'read counts. Give TPM or log2(TPM + 1); if these are TPM, add `kind: tpm`'
            when (stated = 'tpm' or p99 > 25) and lowest < 0
                then 'neither TPM nor its logarithm: it has both large and negative values'
        end as looks_like,
        if(stated = 'tpm' or (stated = '' and p99 > 25), 'log2(x + 1)', 'kept') as treatment,
        -- Batch correction leaves small negatives; another logarithm has its zero elsewhere.
        stated = 'scaled' or p01 > -1 as is_on_scale
    from matrices
    where dataset = 'expression'
),

copy_number as (
    select
        *,
        case
            when is_centred or (has_shape and p25 < -0.5 and p75 > 0.5 and not is_whole)
                then 'z-scores, not copy numbers'
            when has_controls and abs(control_auroc - 0.5) > 0.4 and abs(gap) > 0.3
                then 'effects or expression: its values follow which genes are essential'
            when has_shape and is_whole and lowest < 0
                then 'GISTIC''s calls from -2 to 2, which are no copy numbers'
            when has_shape and stated = '' and p25 >= 0 and p25 < p75 / 4
                then 'expression or mutations: a quarter of the values are near 0'
        end as looks_like,
        case
            when stated = 'log2_ratio' or (stated = '' and has_shape and p25 < 0 and p50 < 0.3)
                then '2^x'
            when stated = 'absolute' or (stated = '' and has_shape and p50 >= 1.5)
                then 'divided by the line''s median'
            else 'kept'
        end as treatment,
        stated != '' or treatment != 'kept' or p50 between 0.7 and 1.5 as is_on_scale
    from matrices
    where dataset = 'copy_number'
)

select * from effects  -- noqa: AM04
union all by name
select * from expression
union all by name
select * from copy_number
