-- One row per candidate that some voter favours, by putting it ahead of place {{ depth }}. It is a short cut.
--
-- A term that every voter favours has its true ranks here, and beats all that are left out. Any other term's ranks
-- can only be too good. So if the winners are all favoured by every voter, they are the true ones.
{% from "macros.jinja" import comparable %}
with favours as (
    select
        *,
        {% for voter in ballot.voters %}
        {{ "+" if not loop.first }}
        {% if voter.has_own_step %}
        ({{ voter.column }} is not null)::int
        {% else %}
        coalesce({{ comparable(voter.column) }} > (
            select {{ comparable("min(best.value)") }}
            from (
                select c.{{ voter.column }} as value from {{ ref("candidates") }} as c
                order by value desc limit {{ depth }}
            ) as best
        ), false)::int
        {% endif %}
        {% endfor %}
            as favoured_by
    from {{ ref("candidates") }}
)

select * from favours
where favoured_by > 0
