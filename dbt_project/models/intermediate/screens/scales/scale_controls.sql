{{ config(meta={'is_lookup': true}) }}

-- Ribosome, proteasome, RNA polymerase II, spliceosome, replication, chaperonin, translation,
-- nuclear pore, exosome, APC/C, Integrator and Mediator. The weaker ones are here so that the
-- median is that of the published lists: ribosomal proteins alone lie far below -1.
{% set essential = [
    'M?RP[LS]\\d+A?', 'RPLP[012]', 'RPSA', 'PSM[AB][1-7]', 'PSMC[1-6]', 'PSMD\\d+', 'POLR2[A-IL]',
    'SNRP(B|D[123]|E|F|G)', 'PRPF\\d+', 'MCM[2-7]', 'GINS\\d', 'RFC\\d', 'CCT[2-8]', 'EIF3[A-I]',
    '[ACDFGHIKLMNQRSTVWY]ARS1?', 'UTP\\d+', 'NUP\\d+', 'EXOSC\\d+', 'ANAPC\\d+',
    'INTS\\d+', 'MED\\d+'
] | join('|') %}
-- Olfactory and taste receptors, hair proteins and type I interferons.
{% set nonessential = 'OR\\d+[A-Z]+\\d+|TAS2R\\d+|KRTAP\\d+-\\d+|IFNA\\d+' %}

with listed as (
    select
        gene_id,
        role = 'screens.common_essentials' as is_essential
    from {{ ref('screen_gene_lists') }}
    where role != 'screens.related_genes' and reason is null
),

families as (
    select
        gene_id,
        regexp_full_match(symbol, '{{ essential }}') as is_essential
    from {{ ref('hgnc_genes') }}
    where
        is_protein_coding is not false
        and regexp_full_match(symbol, '{{ essential }}|{{ nonessential }}')
),

controls as (
    select
        *,
        'list' as source
    from listed
    union all
    select
        *,
        'families' as source
    from families
    where is_essential not in (select listed.is_essential from listed)
)

select * from controls
qualify count(*) over (partition by gene_id) = 1
order by gene_id
