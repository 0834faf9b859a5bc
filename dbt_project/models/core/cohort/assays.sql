-- Exomes have calls in about 0.9 of the genes that chance would reach, and panels in far fewer.
{% set min_spread = 0.65 %}
-- A few drivers may take any share of the calls, so the most mutated genes are left out of that.
{% set n_leading_genes = 3 %}
-- Samples had a panel if this share of their calls lies in its genes.
{% set min_share_on_panel = 0.8 %}
-- A subtype has shown its whole panel if at most this share of its sites are a gene's only one.
{% set max_lone_share = 0.05 %}
-- A named assay with calls in more genes than the largest panels have is an exome kit.
{% set max_panel_genes = 2000 %}
{% set whole_assays = '((wes|wxs|wgs)[/+]?)+|(whole)?(exome|genome)s?(seq.*)?' %}

with samples as (
    select
        *,
        -- Samples are judged together by the assay that they name, or else by their subtype.
        coalesce('assay ' || panel, 'subtype ' || subtype, 'no subtype') as unit
    from {{ ref('listed_samples') }}
),

-- Those that name no assay are also judged all together.
memberships as (
    select
        sample_id,
        unnest([unit, if(panel is null, 'unnamed', null)]) as unit
    from samples
),

-- A site counts once, so that neither a hotspot nor a patient's many samples narrow the spread.
gene_sites as (
    select
        units.unit,
        calls.gene_id,
        count(distinct calls.position) as n_sites
    from {{ ref('mutation_genes') }} as calls
    inner join memberships as units on calls.sample_id = units.sample_id
    where units.unit is not null
    group by units.unit, calls.gene_id
),

transcripts as (
    select
        gene_id,
        sum(end_pos - start_pos) as n_bases
    from {{ ref('coding_parts') }}
    group by gene_id, chrom, transcript_id
),

gene_shares as (
    select
        gene_id,
        max(n_bases) / sum(max(n_bases)) over () as share
    from transcripts
    group by gene_id
),

reach as (
    select
        unit,
        count(*) as n_genes,
        sum(n_sites) as n_sites
    from (
        select gene_sites.*
        from gene_sites
        inner join gene_shares on gene_sites.gene_id = gene_shares.gene_id
        qualify
            row_number() over (partition by gene_sites.unit order by gene_sites.n_sites desc)
            > {{ n_leading_genes }}
    )
    group by unit
),

spreads as (
    select
        reach.unit,
        reach.n_genes / sum(1 - exp(-reach.n_sites * gene_shares.share)) as spread
    from reach
    cross join gene_shares
    group by reach.unit, reach.n_genes
),

narrow_subtypes as (
    select unit from spreads
    where spread < {{ min_spread }} and starts_with(unit, 'subtype ')
),

-- Small subtypes are too few to judge alone. They are compared with the panels that show.
narrow_genes as (
    select
        gene_sites.unit,
        gene_sites.gene_id
    from gene_sites
    inner join spreads on gene_sites.unit = spreads.unit
    where
        spreads.spread < {{ min_spread }}
        and (spreads.unit != 'unnamed' or not exists (select 1 from narrow_subtypes))
),

listed_genes as (
    select * from {{ ref('listed_panel_genes') }}
),

-- A lone panel needs no column in the sheet.
lone_panel as (
    select
        if(
            count(distinct panel) = 1 and (select count(samples.panel) from samples) = 0,
            min(panel),
            null
        ) as panel
    from listed_genes
),

evidence as (
    select
        unit,
        count(*) as n_genes,
        sum(n_sites * (gene_id in (select listed.gene_id from listed_genes as listed))::integer)
        >= {{ min_share_on_panel }} * sum(n_sites) as is_in_listed_genes,
        sum(n_sites * (gene_id in (select narrow.gene_id from narrow_genes as narrow))::integer)
        >= {{ min_share_on_panel }} * sum(n_sites) as is_in_narrow_genes,
        count(*) filter (where n_sites = 1) <= {{ max_lone_share }} * sum(n_sites)
        and count(*) < {{ min_share_on_panel }} * (
            select count(distinct narrow.gene_id) from narrow_genes as narrow
            where not starts_with(narrow.unit, 'assay ')
        ) as has_own_panel
    from gene_sites
    group by unit
),

units as (
    select
        samples.subtype,
        samples.panel as named_assay,
        count(*) as n_samples,
        coalesce(min(evidence.n_genes), 0) as n_genes,
        min(spreads.spread) as spread,
        case
            when samples.panel in (select listed.panel from listed_genes as listed)
                then samples.panel
            when regexp_full_match({{ panel_key('samples.panel') }}, '{{ whole_assays }}') then null
            when min(evidence.n_genes) > {{ max_panel_genes }} then null
            when samples.panel is not null then samples.panel
            when
                min(lone_panel.panel) is not null
                and coalesce(bool_or(evidence.is_in_listed_genes), true)
                then min(lone_panel.panel)
            when bool_or(evidence.is_in_narrow_genes and evidence.has_own_panel)
                then concat('(unnamed panel', ' of ' || samples.subtype, ')')
            when bool_or(evidence.is_in_narrow_genes) then '(unnamed panel)'
        end as panel
    from samples
    cross join lone_panel
    left join evidence on samples.unit = evidence.unit
    left join spreads on samples.unit = spreads.unit
    group by samples.subtype, samples.panel
)

select
    *,
    case
        when panel is null then 'all genes'
        when panel in (select listed.panel from listed_genes as listed) then 'panel'
        else 'unknown panel'
    end as coverage
from units
order by subtype, named_assay
