{#
Rearranges the list `measurements` into one value per line: the median of that line's replicates or
screens, ignoring nulls. `positions` holds, for each line, the list of its places in `measurements`.
Most lines have one or two, for which arithmetic takes a third of the time of `list_median`.
#}
{% macro line_medians(measurements, positions) -%}
list_transform(
    {{ positions }},
    lambda own: case
        when len(own) <= 1 then {{ measurements }}[own[1]]
        when len(own) = 2
            then coalesce(
                ({{ measurements }}[own[1]] + {{ measurements }}[own[2]]) / 2,
                {{ measurements }}[own[1]],
                {{ measurements }}[own[2]]
            )
        else list_median(list_select({{ measurements }}, own))
    end
)
{%- endmacro %}


{# A long mutation file's symbol and ID as one label. MAF writes Unknown and 0 for none. #}
{% macro mutation_gene_label() -%}
case
    when gene_label = 'Unknown' then nullif(id_label, '0')
    when coalesce(id_label, '0') in ('0', gene_label) or gene_label like '%)' then gene_label
    else concat(gene_label, ' (', id_label, ')')
end
{%- endmacro %}


{#
The kept genes of the matrices that `which` selects, each as a profile along `screen_lines`.
Profiles are made before genes are joined on, or that join would hold a layout for every row.
#}
{% macro profiles_as_read(which) -%}
select genes.role, genes.file_index, aligned.dataset, genes.gene_id, aligned.profile
from (
    select
        role,
        file_index,
        matrix.lines_in_rows,
        matrix.gene_position,
        layouts.dataset,
        {{ line_medians('matrix.measurements', 'layouts.positions') }} as profile
    from {{ source('raw', 'matrix_genes') }} as matrix
    inner join {{ ref('matrix_layouts') }} as layouts using (role, file_index)
    where {{ which }}
) as aligned
inner join {{ ref('matrix_gene_matches') }} as genes
    using (role, file_index, lines_in_rows, gene_position)
where genes.reason is null
{%- endmacro %}


{# The same on their role's scale. A matrix that was on it has no row in matrix_conversions. #}
{% macro matrix_profiles(which) -%}
select
    as_read.role,
    as_read.file_index,
    as_read.dataset,
    as_read.gene_id,
    case
        when conversions.dataset is null then as_read.profile
        when conversions.formula = 'log2(x + 1)'
            then list_transform(as_read.profile, lambda x: if(x < 0, x, log2(x + 1))::float)
        when conversions.formula = '2^x'
            then list_transform(as_read.profile, lambda x: if(x > 99, x, pow(2, x))::float)
        else list_transform(
            as_read.profile,
            lambda x, i: ((x - conversions.zeros[i]) / conversions.units[i])::float
        )
    end as profile
from ({{ profiles_as_read(which) }}) as as_read
left join {{ ref('matrix_conversions') }} as conversions on as_read.dataset = conversions.dataset
{%- endmacro %}


{# Why a screen says nothing of its untreated line. DepMap's type of a drug screen ends in D. #}
{% macro screen_exclusion(is_excluded, is_treated, names_its_arm='false') -%}
case
    when
        ({{ is_treated }} or regexp_full_match(upper(screen_type), '[23]D[A-Z]*D'))
        and not ({{ names_its_arm }})
        then 'drug-treated screen'
    when {{ is_excluded }} then 'screen marked as excluded'
end
{%- endmacro %}


{#
Why a replicate is left out, be it of fold changes or of read counts. `screen_reason` is that of
its screen in `excluded_screens`. A treated replicate stays in only as a named arm.
#}
{% macro replicate_exclusion(replicates, screen_reason, names_its_arm='false') -%}
case
    when not {{ replicates }}.passes_qc then 'replicate that fails QC'
    else coalesce(
        {{ screen_exclusion(replicates ~ '.is_excluded', replicates ~ '.is_treated', names_its_arm) }},
        {{ screen_reason }}
    )
end
{%- endmacro %}


{# Why a guide is left out, be it of fold changes or of read counts. #}
{% macro guide_exclusion(is_used, gene_label, match_reason) -%}
case
    when not {{ is_used }} then 'guide marked as unused'
    when {{ gene_label }} is null then 'no gene named'
    else {{ match_reason }}
end
{%- endmacro %}


{# Of each kind. With fewer, the median of the controls is too rough to scale by. #}
{% macro fewest_controls() -%}
10
{%- endmacro %}
