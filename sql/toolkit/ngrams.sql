{# materialized: macro(n) #}
-- One row per run of n terms with nothing but spaces between them: no punctuation, line break, number or address.
--
-- Shannon (1948), "A mathematical theory of communication", section 3. A step for a place beyond n costs nothing.
{% from "macros.jinja" import many_words %}
{% set places = range(1, 9) %}
with whole_documents as (
    select doc_id, flatten(list(pieces order by first_position)) as pieces
    from {{ ref("passages") }}
    where case when n between 1 and {{ places[-1] }} then true else error('n is from 1 to {{ places[-1] }}') end
    group by doc_id
),

windows as (
    select
        doc_id,
        {% for k in places %}
        unnest(case when n >= {{ k }} then pieces[{{ k }}:] end) as piece_{{ k }}{{ "," if not loop.last }}
        {% endfor %}
    from whole_documents
    {{ many_words() }}
),

counted as (
    select
        {% for k in places %}
        case when n >= {{ k }} then form_{{ k }}.term_id end as term_{{ k }},
        {% endfor %}
        count(*) as frequency,
        count(distinct doc_id) as document_frequency
    from windows
    {% for k in places %}
    left join (select * from {{ ref("forms") }} where n >= {{ k }}) as form_{{ k }}
        on piece_{{ k }} = form_{{ k }}.form_id
    {% endfor %}
    where
        {% for k in places %}
        {{ "and " if not loop.first }}(n < {{ k }} or piece_{{ k }} >= {{ first_form }})
        {% endfor %}
    group by all
)

select
    concat_ws(
        ' ',
        {% for k in places %}
        word_{{ k }}.term{{ "," if not loop.last }}
        {% endfor %}
    ) as ngram,
    counted.frequency,
    counted.document_frequency
from counted
{% for k in places %}
left join (select * from {{ ref("term_sums") }} where n >= {{ k }}) as word_{{ k }}
    on term_{{ k }} = word_{{ k }}.term_id
{% endfor %}
