{# Joining calls to intervals on equal bins is several times faster than joining on ranges alone. #}

{# Each interval (0-based, half-open), once for every bin that it touches. #}
{% macro binned(intervals, bin_size) %}
    select
        *,
        unnest(range(start_pos // {{ bin_size }}, (end_pos - 1) // {{ bin_size }} + 1))::integer
            as bin
    from {{ intervals }}
{% endmacro %}

{# The join condition: a call's 1-based position lies in a row of `binned`. #}
{% macro lies_in(calls, bins, bin_size) %}
    {{ calls }}.chrom = {{ bins }}.chrom
    and ({{ calls }}.position - 1) // {{ bin_size }} = {{ bins }}.bin
    and {{ calls }}.position > {{ bins }}.start_pos
    and {{ calls }}.position <= {{ bins }}.end_pos
{% endmacro %}
