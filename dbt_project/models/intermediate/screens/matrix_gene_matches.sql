with candidates as (
    select
        genes.role,
        genes.file,
        genes.file_index,
        genes.lines_in_rows,
        genes.gene_position,
        genes.gene_label,
        genes.checksum,
        matches.gene_id,
        matches.trust,
        matches.in_hgnc,
        coalesce(
            matches.reason, case when genes.n_measured = 0 then 'gene with no value' end
        ) as own_fault
    from {{ source('raw', 'matrix_genes') }} as genes
    inner join {{ ref('screen_gene_matches') }} as matches on genes.gene_label = matches.gene_label
),

orientations as (
    -- The side that holds more of HGNC's names is the genes. Lines numbered 1, 2, 3 pass for NCBI
    -- IDs, so a bare number counts for little.
    select
        role,
        file_index,
        lines_in_rows,
        avg(
            case
                when not in_hgnc then 0
                when regexp_full_match(gene_label, '\d+') then 0.25
                else 1
            end
        ) as gene_likeness,
        count(*) as n_genes
    from candidates
    group by role, file_index, lines_in_rows
    qualify row_number() over (
        partition by role, file_index
        order by gene_likeness desc, n_genes desc, lines_in_rows desc
    ) = 1
),

ranked as (
    select
        candidates.*,
        min(candidates.trust) over one_gene as best_trust,
        min(candidates.checksum) over equals != max(candidates.checksum) over equals as is_disputed,
        row_number() over (equals order by candidates.gene_label, candidates.gene_position) as copy
    from candidates
    inner join orientations
        on
            candidates.role = orientations.role
            and candidates.file_index = orientations.file_index
            and candidates.lines_in_rows = orientations.lines_in_rows
    window
        one_gene as (
            partition by
                candidates.role, candidates.file_index, candidates.gene_id, candidates.own_fault
        ),
        equals as (
            partition by
                candidates.role, candidates.file_index, candidates.gene_id, candidates.own_fault,
                candidates.trust
        )
)

select
    role,
    file,
    file_index,
    lines_in_rows,
    gene_position,
    gene_label,
    gene_id,
    case
        when own_fault is not null then own_fault
        when trust > best_trust then 'gene also held under a more trusted name'
        when is_disputed then 'gene held twice with different values'
        when copy > 1 then 'gene repeated with the same values'
    end as reason
from ranked
