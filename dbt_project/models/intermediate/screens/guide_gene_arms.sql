with centromeres as (
    -- Where the p arm ends in GRCh38, to which DepMap aligns its guides, in megabases.
    select
        unnest(list_transform(range(1, 23), lambda n: n::varchar) || ['X', 'Y']) as chrom,
        unnest([
            123.4, 93.9, 90.9, 50.0, 48.8, 59.8, 60.1, 45.2, 43.0, 39.8, 53.4, 35.5,
            17.7, 17.2, 19.0, 36.8, 25.1, 18.5, 26.2, 28.1, 12.0, 15.0, 61.0, 10.4
        ]) as megabases
),

sites as (
    select
        gene_id,
        regexp_extract(alignment, '^(?:chr)?(\d+|X|Y)[_:](\d+)', 1) as chrom,
        try_cast(regexp_extract(alignment, '^(?:chr)?(\d+|X|Y)[_:](\d+)', 2) as bigint) as position
    from {{ ref('guide_map_rows') }}
    where reason is null
),

arms as (
    select
        sites.gene_id,
        sites.chrom
        || case when sites.position < centromeres.megabases * 1e6 then 'p' else 'q' end as arm
    from sites
    inner join centromeres on sites.chrom = centromeres.chrom
)

select
    gene_id,
    min(arm) as chrom_arm
from arms
group by gene_id
having count(distinct arm) = 1
