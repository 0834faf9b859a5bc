{#
One row per distinct, non-null `gene_label` of a relation, with the gene that it names.

`trust` says what decided: 1 an ID, 2 an approved symbol, 3 a previous symbol, 4 an alias,
5 nothing in HGNC (the gene keeps its own ID or symbol, and `in_hgnc` is false).
Where no gene can be named, `gene_id` and `trust` are null and `reason` says why.
#}
{% macro match_genes(relation) -%}
{#- The months that gene symbols turn into, as spreadsheets in several languages write them. -#}
{%- set month = '(FEB|F.VR|MARS?|M.RZ?|MRZ|APR|AVR|SEPT?|SET|O[CK]T|NOV|D[EÉI][CZ]|\\d\\d?月)\\.?' -%}
with trimmed_labels as (
    select distinct
        gene_label,
        -- R's read.csv turns `KRAS (3845)` into `KRAS..3845.`, and TCGA writes `KRAS|3845`.
        regexp_replace(trim(gene_label), '(?:\.\.|\|)(\d+)\.?$', ' (\1)') as label
    from {{ relation }}
    where gene_label is not null
),

split_labels as (
    -- The space matters: HGNC has aliases such as `CysLT(1)`.
    select
        gene_label,
        trim(regexp_replace(label, '(^|\s)\([^()]*\)$', '')) as head,
        trim(regexp_extract(label, '(^|\s)\(([^()]*)\)$', 2)) as bracketed
    from trimmed_labels
),

label_ids as (
    select
        *,
        {{ gene_id_key('head') }} as head_key,
        coalesce({{ gene_id_key('bracketed') }}, head_key) as id_key
    from split_labels
),

parsed_labels as (
    select
        gene_label,
        id_key,
        regexp_full_match(
            upper(head),
            '\d\d?[-./ ] ?{{ month }}([-./ ]\d+)?|{{ month }}[-./ ]\d\d'
            || '|\d+[-/.]\d+[-/.]\d+([ T][0-9:.]+)?|\d[.,]\d+E\+\d+'
        ) as is_damaged,
        case
            when bracketed like '%&%' or (bracketed = '' and head like '%&%') then 'several genes'
            when regexp_matches(upper(gene_label), '_PAR_Y\)?\s*$')
                then 'Y copy of a pseudoautosomal gene'
        end as refusal,
        case
            when head_key is null and not is_damaged
                then nullif(regexp_replace(head, '^SYMBOL:', ''), '')
        end as own_symbol,
        'SYMBOL:' || upper(own_symbol) as symbol_key
    from label_ids
),

looked_up_labels as (
    select
        parsed_labels.*,
        case
            when parsed_labels.refusal is not null then null
            when by_id.gene_id is not null then by_id.gene_key
            when by_symbol.gene_id is not null then by_symbol.gene_key
        end as matched_key,
        case
            when parsed_labels.refusal is not null then parsed_labels.refusal
            when matched_key is not null then null
            when by_id.gene_key is not null then 'ID of several genes'
            when parsed_labels.id_key is not null then null
            when by_symbol.trust = 3 then 'previous symbol of several genes'
            when by_symbol.gene_key is not null then 'alias of several genes'
            when parsed_labels.is_damaged then 'spreadsheet damage: a symbol turned into a date or number'
            when parsed_labels.own_symbol is null then 'no gene named'
            when regexp_matches(parsed_labels.own_symbol, '\w ?[,;|/] ?[A-Za-z]') then 'several genes'
        end as reason
    from parsed_labels
    left join {{ ref('gene_keys') }} as by_id on parsed_labels.id_key = by_id.gene_key
    left join {{ ref('gene_keys') }} as by_symbol on parsed_labels.symbol_key = by_symbol.gene_key
),

labels_with_own_id as (
    select
        *,
        case
            when matched_key is null and reason is null
                then coalesce(id_key, 'SYMBOL:' || own_symbol)
        end as own_id
    from looked_up_labels
)

select
    labels.gene_label,
    coalesce(hgnc.gene_id, labels.own_id) as gene_id,
    case
        when labels.own_id is null then hgnc.symbol
        else coalesce(labels.own_symbol, replace(labels.own_id, 'ENSEMBL:', ''))
    end as symbol,
    coalesce(
        hgnc.entrez_id, try_cast(regexp_extract(labels.own_id, '^NCBIGene:(.+)', 1) as bigint)
    ) as entrez_id,
    coalesce(
        hgnc.ensembl_id, nullif(regexp_extract(labels.own_id, '^ENSEMBL:(.+)', 1), '')
    ) as ensembl_id,
    case when labels.own_id is null then hgnc.trust else 5 end as trust,
    hgnc.gene_id is not null as in_hgnc,
    labels.reason
from labels_with_own_id as labels
left join {{ ref('gene_keys') }} as hgnc on labels.matched_key = hgnc.gene_key
{%- endmacro %}


{# Text that is an HGNC, NCBI or Ensembl gene ID, in the form of a `gene_id`; else null. #}
{% macro gene_id_key(text) -%}
coalesce(
    'HGNC:' || nullif(regexp_extract({{ text }}, '(?i)^HGNC:(\d+)$', 1), ''),
    'NCBIGene:' || nullif(regexp_extract({{ text }}, '(?i)^(?:NCBIGene:)?0*([1-9]\d*)(?:[.,]0+)?$', 1), ''),
    'ENSEMBL:' || nullif(regexp_extract(upper({{ text }}), '^(?:ENSEMBL:)?(ENSG\d+)(?:\.\d+(?:_\d+)?)?$', 1), '')
)
{%- endmacro %}
