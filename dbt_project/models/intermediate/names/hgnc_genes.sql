with located as (
    select
        *,
        upper(regexp_extract(location, '(?i)^(\d\d?|X|Y|mitochondria)', 1)) as place
    from {{ source('raw', 'gene_names') }}
)

select distinct
    'HGNC:' || regexp_extract(hgnc_id, '\d+') as gene_id,
    symbol,
    name,
    try_cast(regexp_extract(coalesce(entrez_id, supplied_entrez_id), '\d+') as bigint)
        as entrez_id,
    nullif(regexp_extract(coalesce(ensembl_id, supplied_ensembl_id), 'ENSG\d+'), '')
        as ensembl_id,
    coalesce(
        lower(locus_type) = 'gene with protein product',
        lower(locus_group) = 'protein-coding gene'
    ) as is_protein_coding,
    nullif(replace(place, 'MITOCHONDRIA', 'MT'), '') as chrom,
    nullif(regexp_extract(location, '^(\d\d?|X|Y)[pq]'), '') as chrom_arm,
    previous_symbols,
    aliases
from located
