-- The values of fewer genes say nothing by their shape.
{% set min_genes = 50 %}
-- The median of a few essential genes is rough: this is its error for a single one.
{% set essentials_error = 0.6 %}
-- How often an essential gene lies below a nonessential one (AUROC). Effects reach the first.
-- Expression, and effects with the opposite sign, stay under the second.
{% set depleted_auroc = 0.7 %}
{% set raised_auroc = 0.3 %}
-- On the usual scale, nonessential genes are near 0 and essential ones about 1 lower. A knockdown
-- goes less deep than a knockout, and gene families lie deeper than the usual lists.
{% set max_zero = 0.1 %}
{% set min_crispr_gap = 0.8 %}
{% set min_rnai_gap = 0.2 %}
{% set max_list_gap = 1.35 %}
{% set max_family_gap = 1.5 %}
-- Without controls, the usual scale is known by its 1st and 99th percentiles.
{% set lowest_p01 = -3 %}
{% set highest_p01 = -0.5 %}
{% set lowest_p99 = -0.25 %}
-- No gene reaches this log2(TPM + 1), so larger values are not logarithms.
{% set max_log_tpm = 25 %}
-- Batch correction leaves small negative values. Another logarithm has its zero elsewhere.
{% set lowest_corrected_p25 = -0.25 %}
{% set lowest_corrected_p01 = -1 %}
-- Relative copy numbers have their quartiles between the first two, and a median below that of
-- absolute copies.
{% set near_one_from = 0.7 %}
{% set near_one_to = 1.3 %}
{% set absolute_median = 1.5 %}
-- Log2 ratios have a median below the first. Only z-scores have both quartiles beyond the second.
{% set max_ratio_median = 0.3 %}
{% set z_quartile = 0.5 %}
-- Copy number does not follow which genes are essential by this much AUROC and difference.
{% set max_copy_number_lean = 0.4 %}
{% set max_copy_number_gap = 0.3 %}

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
        statistics.n_genes >= {{ min_genes }} or statistics.has_controls as has_shape,
        {{ essentials_error }} / sqrt(greatest(statistics.n_essentials, 1)) as slack
    from {{ ref('matrix_statistics') }} as statistics
    inner join files on statistics.role = files.role
),

effects as (
    select
        *,
        if(stated = 'reversed', -1, 0) as floor_of_share,
        if(
            has_controls,
            control_auroc < {{ raised_auroc }},
            has_shape and stated = '' and p99 > -2 * p01
        ) as is_backwards,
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
            when has_controls and (control_auroc < {{ depleted_auroc }} or gap <= 0)
                then
                    'z-scores, differences between conditions or a failed screen: essential genes '
                    || format('are not depleted (AUROC {:.2f})', control_auroc)
        end as looks_like,
        stated = 'scaled' or (
            stated = '' and abs(zero) <= {{ max_zero }} + slack / 4
            and gap >= if(dataset = 'rnai', {{ min_rnai_gap }}, {{ min_crispr_gap }} - slack)
            and gap <= if(controls = 'list', {{ max_list_gap }}, {{ max_family_gap }}) + slack
        ) as is_level,
        case
            when stated = 'scaled' then 'kept'
            when not has_controls then if(stated = 'reversed', 'negated', 'kept')
            when is_uneven or (is_level and n_odd_lines > 0) then 'rescaled by line'
            when is_level then 'kept'
            else 'rescaled'
        end as treatment,
        stated = 'scaled' or has_controls or (
            p01 between {{ lowest_p01 }} and {{ highest_p01 }}
            and p99 between {{ lowest_p99 }} and least(1, -p01)
        ) as is_on_scale
    from matrices
    where is_effect
),

expression as (
    select
        *,
        case
            when is_centred or p25 < {{ lowest_corrected_p25 }}
                then 'z-scores, ratios or effects, not log2(TPM + 1): many values are negative'
            when has_controls and control_auroc > {{ raised_auroc }}
                then 'copy numbers or effects: essential genes are not above nonessential ones'
            when
                has_shape and stated = ''
                and p25 > {{ near_one_from }} and p75 < {{ near_one_to }}
                then 'copy numbers: most values are close to 1'
            when has_shape and stated = '' and is_whole and p99 > {{ max_log_tpm }}
                then 'read counts. Give TPM or log2(TPM + 1); if these are TPM, add `kind: tpm`'
            when (stated = 'tpm' or p99 > {{ max_log_tpm }}) and lowest < 0
                then 'neither TPM nor its logarithm: it has both large and negative values'
        end as looks_like,
        if(stated = 'tpm' or (stated = '' and p99 > {{ max_log_tpm }}), 'log2(x + 1)', 'kept')
            as treatment,
        stated = 'scaled' or p01 > {{ lowest_corrected_p01 }} as is_on_scale
    from matrices
    where dataset = 'expression'
),

copy_number as (
    select
        *,
        case
            when
                is_centred
                or (has_shape and least(-p25, p75) > {{ z_quartile }} and not is_whole)
                then 'z-scores, not copy numbers'
            when
                has_controls and abs(control_auroc - 0.5) > {{ max_copy_number_lean }}
                and abs(gap) > {{ max_copy_number_gap }}
                then 'effects or expression: its values follow which genes are essential'
            when has_shape and is_whole and lowest < 0
                then 'GISTIC''s calls from -2 to 2, which are no copy numbers'
            when has_shape and stated = '' and p25 >= 0 and p25 < p75 / 4
                then 'expression or mutations: a quarter of the values are near 0'
        end as looks_like,
        case
            when
                stated = 'log2_ratio'
                or (stated = '' and has_shape and p25 < 0 and p50 < {{ max_ratio_median }})
                then '2^x'
            when
                stated = 'absolute'
                or (stated = '' and has_shape and p50 >= {{ absolute_median }})
                then 'divided by the line''s median'
            else 'kept'
        end as treatment,
        stated != '' or treatment != 'kept'
        or p50 between {{ near_one_from }} and {{ absolute_median }} as is_on_scale
    from matrices
    where dataset = 'copy_number'
)

select * from effects  -- noqa: AM04
union all by name
select * from expression
union all by name
select * from copy_number
