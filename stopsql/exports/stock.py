"""What each engine's stock set-up does to a language, but for its stop words. The tests hold these to the engines.

A language goes by the name of its Snowball stemmer, which its relatives share, or else by its code.
"""

from dataclasses import dataclass, field

type Part = str | dict[str, object]  # by its name alone, or with its settings


@dataclass(frozen=True)
class Stock:
    """An analyzer of Lucene's. Our stop filter goes as early as it can, since later filters change the spellings."""

    after: list[Part]
    before: list[Part] = field(default_factory=list)
    tokenizer: Part = "standard"
    char_filters: list[Part] = field(default_factory=list)
    stems: bool = True


def _stemmer(language: str) -> Part:
    return {"type": "stemmer", "language": language}


def _lowercase(language: str) -> Part:
    return {"type": "lowercase", "language": language}


def _elision(articles: str) -> Part:
    return {"type": "elision", "articles_case": True, "articles": articles.split()}


def _snowball(language: str) -> Part:
    return {"name": "snowballPorter", "language": language.title()}


def _contractions(code: str) -> Part:
    return {"name": "elision", "ignoreCase": "true", "articles": f"lang/contractions_{code}.txt"}


_SNOWBALL = "armenian basque danish estonian finnish hungarian lithuanian norwegian russian swedish".split()  # noqa: SIM905
_ONLY_SNOWBALL = ["nepali", "serbian", "tamil", "yiddish"]  # Lucene has their stemmers, but there is no stock analyzer
_DIGITS: list[Part] = ["lowercase", "decimal_digit"]
_DUTCH = ["fiets => fiets", "bromfiets => bromfiets", "ei => eier", "kind => kinder"]

# Its built-in language analyzers, which are also Elasticsearch's. None stands for any other language.
OPENSEARCH: dict[str | None, Stock] = {
    None: Stock(["lowercase"], stems=False),
    **{name: Stock(["lowercase", _stemmer(name)]) for name in [*_SNOWBALL, "czech", "indonesian"]},
    **{name: Stock(["lowercase", {"type": "snowball", "language": name.title()}]) for name in _ONLY_SNOWBALL},
    **{name: Stock(["lowercase", _stemmer(f"light_{name}")]) for name in ["portuguese", "spanish"]},
    **{
        code: Stock(["lowercase", _stemmer(name)])
        for code, name in {"bg": "bulgarian", "gl": "galician", "lv": "latvian"}.items()
    },
    **{code: Stock(["lowercase"], ["cjk_width", "cjk_bigram"], stems=False) for code in ["ja", "ko", "zh"]},
    "arabic": Stock([*_DIGITS, "arabic_normalization", _stemmer("arabic")]),
    "bn": Stock([*_DIGITS, "indic_normalization", "bengali_normalization", _stemmer("bengali")]),
    "catalan": Stock(["lowercase", _stemmer("catalan")], [_elision("d l m n s t")]),
    "ckb": Stock(["sorani_normalization", *_DIGITS, _stemmer("sorani")]),
    "dutch": Stock(["lowercase", {"type": "stemmer_override", "rules": _DUTCH}, _stemmer("dutch")]),
    "english": Stock([_stemmer("possessive_english"), "lowercase", _stemmer("english")]),
    "fa": Stock(
        [*_DIGITS, "arabic_normalization", "persian_normalization", "persian_stem"],
        char_filters=[{"type": "mapping", "mappings": [r"\u200C=>\u0020"]}],
    ),
    "french": Stock(
        ["lowercase", _stemmer("light_french")], [_elision("l m t qu n s j d c jusqu quoiqu lorsqu puisqu")]
    ),
    "german": Stock(["lowercase", "german_normalization", _stemmer("light_german")]),
    "greek": Stock([_lowercase("greek"), _stemmer("greek")]),
    "hindi": Stock([*_DIGITS, "indic_normalization", "hindi_normalization", _stemmer("hindi")]),
    "irish": Stock(
        [_lowercase("irish"), _stemmer("irish")],
        [{"type": "stop", "stopwords": ["h", "n", "t"], "ignore_case": True}, _elision("d m b")],
    ),
    "italian": Stock(
        ["lowercase", _stemmer("light_italian")],
        [_elision("c l all dall dell nell sull coll pell gl agl dagl degl negl sugl un m t s v d")],
    ),
    "romanian": Stock(
        ["lowercase", _stemmer("romanian")],
        char_filters=[{"type": "mapping", "mappings": ["ş=>ș", "Ş=>Ș", "ţ=>ț", "Ţ=>Ț"]}],
    ),
    "th": Stock(_DIGITS, tokenizer="thai", stems=False),
    "turkish": Stock(["apostrophe", _lowercase("turkish"), _stemmer("turkish")]),
}

SYNONYMS: Part = {"name": "synonymGraph", "synonyms": "synonyms.txt", "ignoreCase": "true", "expand": "true"}
# The field types of its default configset, such as text_en.
SOLR: dict[str | None, Stock] = {
    None: Stock(["lowercase"], [SYNONYMS], stems=False),
    **{name: Stock(["lowercase", _snowball(name)]) for name in [*_SNOWBALL, *_ONLY_SNOWBALL, "romanian"]},
    **{name: Stock(["lowercase", f"{name}LightStem"]) for name in ["portuguese", "spanish"]},
    **{
        key: Stock(["lowercase", f"{name}Stem"])
        for key, name in {"bg": "bulgarian", "czech": "czech", "gl": "galician", "lv": "latvian"}.items()
    },
    "arabic": Stock(["lowercase", "arabicNormalization", "arabicStem"]),
    "catalan": Stock(["lowercase", _snowball("catalan")], [_contractions("ca")]),
    "dutch": Stock(
        ["lowercase", {"name": "stemmerOverride", "dictionary": "lang/stemdict_nl.txt"}, _snowball("dutch")]
    ),
    "english": Stock(
        ["lowercase", "englishPossessive", {"name": "keywordMarker", "protected": "protwords.txt"}, "porterStem"],
        [SYNONYMS],
    ),
    "fa": Stock(["lowercase", "arabicNormalization", "persianNormalization"], char_filters=["persian"], stems=False),
    "french": Stock(["lowercase", "frenchLightStem"], [_contractions("fr")]),
    "german": Stock(["lowercase", "germanNormalization", "germanLightStem"]),
    "greek": Stock(["greekLowercase", "greekStem"]),
    "hindi": Stock(["lowercase", "indicNormalization", "hindiNormalization", "hindiStem"]),
    "indonesian": Stock(["lowercase", "indonesianStem"]),
    "irish": Stock(
        ["irishLowercase", _snowball("irish")],
        [_contractions("ga"), {"name": "stop", "ignoreCase": "true", "words": "lang/hyphenations_ga.txt"}],
    ),
    "italian": Stock(["lowercase", "italianLightStem"], [_contractions("it")]),
    "ja": Stock(
        ["japaneseKatakanaStem", "lowercase"], ["japaneseBaseForm", "cjkWidth"], {"name": "japanese", "mode": "search"}
    ),
    "ko": Stock(["koreanReadingForm", "lowercase"], ["koreanPartOfSpeechStop"], "korean"),
    "th": Stock(["lowercase"], tokenizer="thai", stems=False),
    "turkish": Stock(["turkishLowercase", _snowball("turkish")]),
    "zh": Stock(["lowercase"], ["cjkWidth", "cjkBigram"], stems=False),
}

# The Snowball stemmers of PostgreSQL 15 and later, and of DuckDB.
DUCKDB = {
    *("arabic", "basque", "catalan", "danish", "dutch", "english", "finnish", "french", "german", "greek", "hindi"),
    *("hungarian", "indonesian", "irish", "italian", "lithuanian", "nepali", "norwegian", "portuguese", "romanian"),
    *("russian", "serbian", "spanish", "swedish", "tamil", "turkish"),
}
POSTGRES = {*DUCKDB, "armenian", "yiddish"}
