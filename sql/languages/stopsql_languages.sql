{# materialized: table #}
-- One row per language that is recognised in the corpus, or named by --lang.
{% set settings, candidates = ref("settings"), ref("language_candidates") %}
with vocabulary as (
    select language, term from {{ seed("lexicon", settings, candidates) }} where count >= 2
    union
    select language, term from {{ seed("profile_words", settings, candidates) }}
),

first_words as (select * from {{ ref("common_words") }} where frequency_rank <= 50),

familiar as (
    select
        language,
        sum(frequency) / (select sum(f.frequency) from first_words as f) as familiarity
    from vocabulary
    inner join first_words using (term)
    group by language
),

recognised as (
    select
        candidates.*,
        familiarity
    from {{ candidates }} as candidates
    left join familiar using (language)
    cross join {{ ref("screen_evidence") }}
    -- A short text, or one that is not prose, lacks many markers. There the other frequent words must be familiar.
    where
        is_declared or is_sure
        or ((hits < 300 or doubt in ('not prose', 'too little text')) and fit + familiarity >= 1.2)
    -- Where --lang names a language without markers, the best fit is only its relative.
    qualify is_declared or extent < 0.5 or not bool_or(is_declared and fit is null) over ()
)

select
    language,
    -- Function words are rarer in some kinds of text. Only a large shortfall is taken for an unknown language.
    round(case
        when count(*) over () = 1 and (is_declared or not is_sure) then 1
        when sum(extent) over () >= 0.6 or max(familiarity) over () >= 0.85 then extent / sum(extent) over ()
        else extent
    end, 4) as share,
    is_declared or share >= 0.05 as is_listed
from recognised
