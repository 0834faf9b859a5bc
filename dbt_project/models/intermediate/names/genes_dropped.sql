{% set files = {
    'matched_labels': ('gene_label', 'count(*)'),
    'matched_properties': ('gene_label', 'count(*)'),
    'matched_transcripts': ('gene_label', 'sum(n_rows)'),
    'matched_publications': ('gene_label', 'sum(n_rows)'),
    'matched_pathways': ('example', 'count(*)'),
    'matched_gene_sets': ('example', 'count(*)'),
    'matched_interactions': ('pair_label', 'count(*)'),
    'matched_ohnologs': ('pair_label', 'count(*)'),
    'matched_notes': ('gene_label', 'count(*) filter (where place = 1)'),
    'matched_paralogs': ('gene_label', 'count(*)'),
} %}

{% for matched, (example, n_rows) in files.items() %}
    select
        role,
        reason,
        {{ n_rows }} as n_rows,
        coalesce(min({{ example }}), '') as example
    from {{ ref(matched) }}
    where reason is not null
    group by role, reason
    {% if not loop.last %}union all{% endif %}
{% endfor %}
