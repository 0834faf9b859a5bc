with kept as (
    select * from {{ ref('confounder_rows') }}
    where reason is null
),

categories as (
    select
        model_id,
        confounder,
        lower(category) as category
    from kept
    where category is not null
    union
    select
        model_id,
        'library' as confounder,
        lower(library) as category
    from kept
    where library is not null
),

levels as (
    -- A level that one line alone has is that line's name, not a batch.
    select
        confounder,
        category
    from categories
    group by confounder, category
    having count(*) > 1
),

held as (
    select
        model_id,
        confounder,
        list(category) as own
    from categories
    group by model_id, confounder
),

all_values as (
    select
        model_id,
        confounder,
        median(number) as value
    from kept
    where number is not null
    group by model_id, confounder
    union all
    select
        held.model_id,
        held.confounder || '=' || levels.category as confounder,
        list_contains(held.own, levels.category)::double as value
    from held
    inner join levels on held.confounder = levels.confounder
)

select
    model_id,
    confounder,
    value
from all_values
qualify min(value) over (partition by confounder) < max(value) over (partition by confounder)
