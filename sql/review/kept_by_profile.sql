-- One row per term that the user's profile says to keep.
select distinct term from {{ seed("profile_words", ref("settings"), ref("stopsql_languages")) }}
where word_class = 'kept'
