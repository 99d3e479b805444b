-- One row per term of `words`, which are rows of traits: Σ pull · the dot product with that word, over `pulls`.
{% from "macros.jinja" import fixed_point, real %}
select
    own.term_id,
    {{ real("sum(" ~ fixed_point("own.value * weights.weight", bits=30) ~ ")", bits=30) }} as pulled
from {{ words }} as own
inner join (
    select
        trait,
        {{ real("sum(" ~ fixed_point("value * pull", bits=30) ~ ")", bits=30) }} as weight
    from {{ words }}
    inner join {{ pulls }} using (term_id)
    group by trait
) as weights using (trait)
group by own.term_id
