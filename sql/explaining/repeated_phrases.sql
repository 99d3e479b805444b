-- One row per phrase of two to five words that may be boilerplate: the sample has it in a tenth as many passages as
-- it has documents, about once each, and it is either long or has two words that are seldom seen outside it.
with texts as materialized (
    select
        passage,
        list_filter(pieces, lambda piece: piece >= {{ first_form }}) as words
    from {{ ref("sample") }}
),

size as (select greatest(count_if(passage % 4294967296 = 1), 1) as documents from {{ ref("sample") }}),

common_words as materialized (
    select
        word,
        count(*) as n
    from (select unnest(words) as word from texts)
    group by word
    having n >= greatest(5, (select s.documents from size as s) / 10)
),

starts as materialized (
    select *
    from (
        select
            passage,
            {% for place in range(1, 6) %}
            unnest(words[{{ place }}:]) as w{{ place }}{{ "," if not loop.last }}
            {% endfor %}
        from texts
    )
    where w1 in (select c.word from common_words as c) and w2 in (select c.word from common_words as c)
),

phrases as (
    {% for length in range(2, 6) %}
    {% set words = ["w1", "w2", "w3", "w4", "w5"][:length] | join(", ") %}
    {{ "union all" if not loop.first }}
    select
        [{{ words }}] as phrase,
        count(*) as n,
        count(distinct passage) as passages
    from starts
    where w{{ length }} is not null
    group by {{ words }}
    having passages >= greatest(5, (select s.documents from size as s) / 10) and n <= 1.5 * passages
    {% endfor %}
)

select
    members.phrase as form_ids,
    list(forms.form order by members.place) as words,
    least(any_value(members.passages) / any_value(size.documents), 1) as share
from (select *, unnest(phrase) as word, generate_subscripts(phrase, 1) as place from phrases) as members
inner join common_words using (word)
inner join {{ ref("forms") }} on members.word = forms.form_id
cross join size
group by members.phrase
having len(members.phrase) = 5 or count_if(members.n >= 0.7 * common_words.n) >= 2
order by len(words) desc, share desc, words asc
