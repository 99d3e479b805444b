-- One row per word that the screen stops and the corpus holds: how often it is named, rather than used.
--
-- Marks are counted in every document at hand. What needs a word's neighbours is counted in the screen's sample.
{% from "macros.jinja" import in_capitals %}
with stopped as materialized (
    select
        forms.form_id,
        forms.frequency,
        term,
        term_sums.frequency as term_frequency,
        evidence.word_class,
        -- WHO, or the A of vitamin A. But English I is usually written so.
        {{ in_capitals("forms.form") }}
        or (regexp_matches(forms.form, '^\p{Lu}$') and 2 * forms.frequency < term_sums.frequency) as is_in_capitals,
        length(forms.form) > 1 as is_long
    from {{ ref("forms") }}
    inner join {{ ref("term_sums") }} using (term_id)
    inner join {{ ref("stopsql_evidence") }} as evidence using (term)
    semi join (select term from {{ ref("verdicts") }} where screen_verdict = 'stop') as screened using (term)
),

marked as (
    select
        form_id,
        sum(if(mark = 'code', frequency, 0)) as in_code,
        sum(if(mark = 'quotes', frequency, 0)) as in_quotes,
        sum(if(mark = 'heading', alone, 0)) as as_heading
    from {{ ref("marked_words") }}
    group by form_id
),

neighbours as (
    select
        unnest(list_concat([{{ gap("edge") }}], pieces)[:-2]) as before,
        unnest(pieces) as form_id,
        unnest(list_concat(pieces, [{{ gap("edge") }}])[2:]) as after
    from {{ ref("sample") }}
),

small as materialized (select form_id from {{ ref("forms") }} where regexp_matches(form, '^\p{Ll}')),

placed as (
    select
        form_id,
        -- Beside a small letter, so neither a headline in capitals nor the A that opens a sentence.
        avg((
            before in (select s.form_id from small as s) or (is_long and after in (select s.form_id from small as s))
        )::int) as in_mid_sentence,
        avg((before in (select a.form_id from stopped as a where a.word_class = 'articles'))::int) as after_articles
    from neighbours
    inner join stopped using (form_id)
    group by form_id
),

-- A Spark load keeps a sample, whose marks stand for those of the whole.
scale as (
    select (select c.tokens from {{ ref("corpus_size") }} as c) / sum(length) as factor
    from {{ ref("documents", or_sample=true) }}
)

select
    term,
    any_value(term_frequency) as frequency,
    sum(coalesce(in_code, 0) * factor)::bigint as in_code,
    sum(coalesce(in_quotes, 0) * factor)::bigint as in_quotes,
    sum(coalesce(as_heading, 0) * factor)::bigint as as_heading,
    sum(if(is_in_capitals, frequency * coalesce(in_mid_sentence, 0), 0))::bigint as in_capitals,
    -- As in "the while loop". Other classes follow articles in plain grammar (the few, the above, French l'ont), and so
    -- do the commonest conjunctions (Spanish el que).
    sum(if(
        word_class = 'conjunctions' and term_frequency < 0.002 * corpus_size.tokens,
        frequency * coalesce(after_articles, 0),
        0
    ))::bigint as after_article
from stopped
left join marked using (form_id)
left join placed using (form_id)
cross join scale
cross join {{ ref("corpus_size") }}
group by term
