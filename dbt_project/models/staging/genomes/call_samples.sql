with labels as (
    select * from {{ source('raw', 'call_labels') }}
),

samples as (
    select sample_id from {{ source('raw', 'samples') }}
),

by_name as (
    select
        labels.file_index,
        labels.sample_label,
        arg_min(samples.sample_id, labels.preference) as sample_id
    from labels
    inner join samples on labels.name = samples.sample_id
    group by all
),

unnamed_files as (
    select distinct
        file_index,
        '/' || file as path,
        '/' || regexp_extract(file, '[^/]*$') as file_name
    from labels
    where not is_named
),

-- A sample's name counts when it stands in the path between marks, so S1 is not found in S10.vcf.
mentions as (
    select
        unnamed_files.file_index,
        samples.sample_id,
        case
            when contains(unnamed_files.file_name, '/' || samples.sample_id || '.') then 1
            when contains(unnamed_files.path, '/' || samples.sample_id || '/') then 2
            when
                regexp_matches(
                    unnamed_files.file_name,
                    '[/._ -]' || regexp_escape(samples.sample_id) || '[._ -]'
                )
                then 3
            when
                regexp_matches(
                    unnamed_files.path, '[/._ -]' || regexp_escape(samples.sample_id) || '[/._ -]'
                )
                then 4
        end as closeness
    from unnamed_files
    inner join samples on contains(unnamed_files.path, samples.sample_id)
),

-- S1_relapse.vcf belongs to S1_relapse, not to S1, when the sheet lists both.
longest_mentions as (
    select mentions.* from mentions
    where
        mentions.closeness is not null
        and not exists (
            select 1 from mentions as longer
            where
                longer.file_index = mentions.file_index
                and longer.closeness is not null
                and longer.sample_id != mentions.sample_id
                and contains(longer.sample_id, mentions.sample_id)
        )
    qualify mentions.closeness = min(mentions.closeness) over (partition by mentions.file_index)
),

by_path as (
    select
        file_index,
        list(sample_id order by sample_id) as candidates,
        min(closeness) > 2 as is_partial_match
    from longest_mentions
    group by file_index
)

select
    labels.file,
    labels.file_index,
    labels.sample_label,
    case when labels.is_named then labels.name else labels.file end as shown_as,
    coalesce(by_path.candidates[1], by_name.sample_id) as sample_id,
    by_path.candidates[2] as rival_sample_id,
    coalesce(by_path.is_partial_match, false) as is_partial_match,
    labels.has_substitutions,
    labels.n_calls
from labels
left join by_name
    on labels.file_index = by_name.file_index and labels.sample_label = by_name.sample_label
left join by_path on labels.file_index = by_path.file_index
where labels.preference = 0
