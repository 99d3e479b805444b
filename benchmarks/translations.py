"""The table that comes from the translations: each word's gloss, its odds of being a function word, and negations."""

import fit_screen
import numpy as np
import polars as pl
from alignment import Pivots, english_links, phi
from lexicon import tag_of
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from treebanks import freely_licensed

from stopsql import Corpus, store
from stopsql.budget import Budget
from stopsql.text.profiles import profile

NEGATING = ["de", "en", "es", "fr", "hi", "id", "ru", "sv", "vi"]  # in these, negation is a word of its own
FOLDS = 5
LEAST_SENTENCES = 3
GLOSSED_FROM = 0.25  # the share of a word's uses that one English word translates
FEATURES = [
    *["rate", "rank", "length", "capital", "links", "gloss_links", "function_links"],
    *["function", "content", "best_function", "best_content", "lead", "near_lead", "votes"],
    *["mean_score", "pooled_score", "near_score"],
]


def negated_sentences(words_by_language):
    """`sentence`, and in how many of those languages it holds a negation."""
    return pl.concat(
        words_by_language[tag].filter(pl.col("term").is_in(profile(tag).negations))["sentence"].unique()
        for tag in NEGATING
    ).value_counts(name="votes")


def with_negation(words, negated):
    """A row per term: its `texts`, how many of them are `negated`, and the correlation of the two."""
    is_negated = pl.col("sentence").is_in(negated.filter(2 * pl.col("votes") > len(NEGATING))["sentence"].implode())
    texts, negated_texts = words["text"].n_unique(), words.filter(is_negated)["text"].n_unique()
    return (
        words.group_by("term")
        .agg(
            texts=pl.col("text").n_unique().cast(float),
            negated=pl.col("text").filter(is_negated).n_unique().cast(float),
        )
        .with_columns(phi=phi(pl.col("negated"), pl.col("texts"), negated_texts, texts))
    )


def negation_signs(words, negated):
    """The same again, as `…_alone`, in the texts that lack the main negators. There "but" and "that" go with
    negation no longer, and a negator that also means something else does so clearly."""
    signs = with_negation(words, negated)
    is_main = (pl.col("phi") >= 0.3) | ((pl.col("negated") >= 5) & (pl.col("negated") >= 0.7 * pl.col("texts")))
    explained = words.join(signs.filter(is_main), on="term", how="semi")
    alone = with_negation(words.join(explained, on="text", how="anti"), negated)
    return signs.join(alone, on="term", how="left", suffix="_alone")


def described(words, english):
    """A row per term that a few sentences have, the commonest first: what English says of it."""
    counts = words.group_by("term").agg(
        count=pl.len(),
        sentences=pl.col("sentence").n_unique(),
        capital=pl.col("form").filter(pl.col("place") > 0.15).str.contains(r"^\p{Lu}").mean().fill_null(0),
    )
    links, word, own = pl.col("links").round(6), pl.col("english"), profile("en")
    linked = (
        english_links(words, english)
        .sort(links, "english", descending=True)
        .group_by("term")
        .agg(
            gloss=word.first(),
            gloss_links=links.first(),
            links=links.sum(),
            function_links=links.filter(word.is_in([*own.closed_words, *own.negations])).sum(),
            negation_links=links.filter(word.is_in(own.negations)).sum(),
        )
    )
    length = pl.col("term").str.len_chars()
    return (
        counts.filter(pl.col("sentences") >= LEAST_SENTENCES)
        .join(linked, on="term")
        .sort("count", "term", descending=[True, False])
        .with_columns(
            pl.col("gloss_links", "links", "negation_links") / pl.col("count"),
            pl.col("function_links") / pl.col("links"),
            rate=pl.col("count") / len(words),
            rank=pl.int_range(pl.len()),
            length=length / length.head(500).mean(),
        )
    )


def measured(words_by_language, lexicon):
    """Each term twice: as it is, and `is_distant`, as if its language had no known relative."""
    pivots, negated = Pivots.of(words_by_language, lexicon), negated_sentences(words_by_language)
    tables = []
    for tag, words in words_by_language.items():
        terms = described(words, words_by_language["en"]).with_columns(language=pl.lit(tag))
        terms = terms.join(negation_signs(words, negated), on="term", maintain_order="left")
        for is_distant, features in enumerate(pivots.features(tag, words, terms["term"])):
            tables.append(terms.hstack(features).with_columns(is_distant=bool(is_distant)))
    return pl.concat(tables)


def labels(lexicon):
    """Words that a treebank tags twice or more. An adverb is a function word if its profile lists it."""
    closed = [(tag, word) for tag in lexicon["language"].unique() for word in profile(tag).closed_words]
    closed = pl.DataFrame(closed, ["language", "term"], orient="row").unique().with_columns(is_closed=True)
    is_tagged_so = 2 * pl.col("function_count").cast(int) >= pl.col("count")
    return (
        lexicon.filter(pl.col("count") >= 2)
        .join(closed, on=["language", "term"], how="left")
        .select(
            "language", "term", is_function=is_tagged_so | (pl.col("is_closed").is_not_null() & ~pl.col("is_content"))
        )
    )


def log_odds(terms, lexicon):
    """A language that has labels is scored by a model that never saw them, as the others are."""
    labelled = terms.join(labels(lexicon), on=["language", "term"], maintain_order="left")
    tags = sorted(set(labelled["language"]))
    terms, scored = terms.filter(~pl.col("is_distant")), []
    for fold in [*(tags[start::FOLDS] for start in range(FOLDS)), None]:
        lesson = labelled.filter(~pl.col("language").is_in(fold or []))
        wanted = terms.filter(pl.col("language").is_in(fold) if fold else ~pl.col("language").is_in(tags))
        model = HistGradientBoostingClassifier(max_depth=4, l2_regularization=10, early_stopping=False, random_state=0)
        model.fit(lesson.select(FEATURES), lesson["is_function"], (300 / (lesson["rank"] + 1)).sqrt().clip(0, 1))
        scored.append(wanted.with_columns(log_odds=model.decision_function(wanted.select(FEATURES))))
    return pl.concat(scored)


def is_negation():
    """To hold a word back wrongly costs little, so for one that might be listed, any sign will do."""
    negated, texts, phi = pl.col("negated"), pl.col("texts"), pl.col("phi")
    is_sure = (phi >= 0.25) | (pl.col("negation_links") >= 0.1)
    is_negative_form = (negated >= 3) & (negated >= 0.6 * texts) & (pl.col("negation_links") >= 0.03)
    has_sign = (
        ((negated >= 2) & (negated >= 0.4 * texts))
        | ((phi >= 0.12) & (pl.col("gloss_links") < GLOSSED_FROM))
        | ((phi > 0.03) & (pl.col("phi_alone") >= 0.1) & (pl.col("negated_alone") >= 3))
    )
    return (is_sure | is_negative_form | (has_sign & (pl.col("log_odds") > -1))).fill_null(False)


def without_stray_english(terms):
    """Titles and names bring a few "the" and "of" into every language."""
    english = terms.filter(pl.col("term").is_in(profile("en").closed_words), language="en")
    rate_in_english = pl.col("term").replace_strict(english["term"], english["rate"], default=0)
    return terms.remove(pl.col("gloss") == pl.col("term"), pl.col("rate") < rate_in_english / 5)


def table(terms, lexicon):
    has_gloss = (pl.col("gloss_links") >= GLOSSED_FROM) & (pl.col("language") != "en")
    return (
        without_stray_english(log_odds(terms, lexicon))
        .select(
            "language",
            "term",
            pl.col("count").cast(pl.UInt16),
            log_odds=((4 * pl.col("log_odds")).round() / 4 + 0.0).cast(pl.Float32),
            is_negation=is_negation(),
            gloss=pl.when(has_gloss).then("gloss"),
        )
        .sort("language", "term")
    )


def weighing(translated, lexicon, treebanks):
    """How much to trust the translations beside a corpus. It is fitted on treebanks that the screen was not."""
    corpus, tables = Corpus(":memory:"), []
    for name in sorted(set(freely_licensed(treebanks)) - set(fit_screen.TREEBANKS)):
        corpus.load(treebanks / f"{name}.parquet", lang=tag_of(name), corpus_only=True, replace=True)
        scores = corpus.query("select term, frequency_rank, occurrences, grammar_score from grammar_scores")
        with store.in_memory(Budget()) as db:
            features = db.frame_of_step(
                "translation_features",
                language_words=translated.filter(language=tag_of(name)).rename({"log_odds": "translation_odds"}),
                grammar_scores=scores,
                weighed_scores=pl.DataFrame(schema={"term": pl.String, "weighed_score": pl.Float64}),
            )
        labelled = features.join(labels(lexicon.filter(language=tag_of(name))), on="term").join(scores, on="term")
        tables.append(labelled.sort("frequency_rank"))
    lesson = pl.concat(tables)
    weight = (300 / lesson["frequency_rank"]).sqrt().clip(upper_bound=1)
    fitted = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(
        lesson.select("translations", "corpus").to_numpy(), lesson["is_function"], sample_weight=weight
    )
    weights = np.round([*fitted.coef_[0], *fitted.intercept_], 2)
    return pl.DataFrame([list(weights)], schema=["translations", "corpus", "constant"], orient="row")
