select distinct
    loci.gene_id,
    transcripts.go_term as term
from {{ source('raw', 'transcript_rows') }} as transcripts
inner join {{ ref('matched_transcripts') }} as loci on transcripts.source_gene = loci.source_gene
where loci.reason is null and transcripts.go_term is not null
