"""What the summary of a refresh says of a lab's own screens."""

SCREEN_SECTIONS = {
    "Screens (scores.screen_quality, scores.screen_hits)": """
        with replicates as (
            select file, screen, model_id, condition, count(*) as n
            from scores.screen_quality where level = 'replicate' group by all
        ),

        hits as (
            select model_id, count(*) filter (is_hit) as n from scores.screen_hits group by all
        )

        select
            if(count(distinct screens.file) over () > 1, screens.file || ': ', '') || screens.screen
                as screen,
            coalesce(screens.condition, '') as arm,
            format('{} of {}', n_replicates, replicates.n) as replicates_used,
            round(reads_per_guide)::bigint as reads_per_guide,
            round(nnmd, 1) as nnmd,
            round(replicate_agreement, 2) as agreement,
            case
                when not passes then reason
                when is_control_arm and hits.n is not null then format('{:,}', hits.n)
                else ''
            end as hits_of_line
        from scores.screen_quality as screens
        join replicates
            on (screens.file, screens.screen, screens.model_id, coalesce(screens.condition, ''))
            = (replicates.file, replicates.screen, replicates.model_id,
                coalesce(replicates.condition, ''))
        left join hits on screens.model_id = hits.model_id
        where level = 'screen'
        order by passes, screens.model_id, is_control_arm desc, 1, 2
    """,
    "Contrasts (scores.contrasts, scores.screen_contrasts)": """
        select
            name as line, condition as arm, control, days, n_pairs as pairs,
            round(relative_growth, 2) as growth, n_sensitising as sensitise, n_protecting as protect
        from scores.contrasts join core.models using (model_id)
        order by all
    """,
}
