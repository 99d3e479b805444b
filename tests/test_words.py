import itertools
import re
import unicodedata
from ast import literal_eval
from multiprocessing import active_children

import polars as pl
import pytest
import regex
from helpers import frequencies, texts, write
from hypothesis import given
from hypothesis import strategies as st
from icu4py.breakers import WordBreaker

from stopsql import UsageError, store
from stopsql.lists.analyzer import Analyzer
from stopsql.parallel import Segmenters, map_ahead
from stopsql.text import markup, segmenter
from stopsql.text.encoder import Encoder
from stopsql.text.profiles import FOLDER, profile
from stopsql.text.settings import Settings
from stopsql.text.terms import _normalise, normalise
from stopsql.text.tokenizer import Tokenizer
from stopsql.text.vocabulary import Vocabulary

pytestmark = pytest.mark.usefixtures("no_screen")


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("ſhe she Theſe", {}, {"she": 2, "these": 1}),
        ("ਉਹ ਪਿੰਡ ਵਿੱਚ ਹੈ", {}, {"ਉਹ": 1, "ਪਿੰਡ": 1, "ਵਿੱਚ": 1, "ਹੈ": 1}),
        ("\u0a36\u0a41\u0a30\u0a42 \u0a38\u0a3c\u0a41\u0a30\u0a42", {}, {"\u0a38\u0a3c\u0a41\u0a30\u0a42": 2}),
        ("إلى إِلَى إلـى \ufef3\ufee6 ين", {}, {"إلى": 3, "ين": 2}),
        ("کتاب\u200cها کتابها \u0643تابها", {}, {"کتاب\u200cها": 1, "کتابها": 1, "\u0643تابها": 1}),
        ("کتاب\u200cها کتابها \u0643تابها", {"lang": "fa"}, {"کتابها": 3}),
        ("İÇİN için İçin KIR kır kir", {"lang": "tr"}, {"için": 3, "kır": 2, "kir": 1}),
        ("İÇİN I\u0307çin i\u0307çin KIR", {"lang": "tur"}, {"için": 3, "kır": 1}),
        ("İÇİN için İçin KIR kır kir", {}, {"için": 3, "kır": 1, "kir": 2}),
        ("we'll we\u2019ll well she'll shell", {}, {"we'll": 2, "well": 1, "she'll": 1, "shell": 1}),
        ("a cat و a dog و", {}, {"a": 2, "و": 2, "cat": 1, "dog": 1}),
        ("mp3 1st و2010 2010 ـــ 3.5", {}, {"mp3": 1, "1st": 1, "و": 1}),
        ("see https://a.org/x?y=1, (www.b.com) or c.d@e.org.", {}, {"see": 1, "or": 1}),
        ("على علي é e", {}, {"على": 1, "علي": 1, "é": 1, "e": 1}),
        ("\ufdfa ＡＢＣ ﬁn น้ำ", {}, {"\ufdfa": 1, "abc": 1, "fin": 1, "น้ำ": 1}),
        ("co\u00adop \u200fفي\u200e שָׁלוֹם 'so' ❤\ufe0fyes", {}, {"coop": 1, "في": 1, "שלום": 1, "so": 1, "yes": 1}),
        ("ΟΔΟΣ οδος", {}, {"οδος": 2}),
        ("L’eau qu'il aujourd'hui", {"lang": "fr-CA"}, {"l'": 1, "eau": 1, "qu'": 1, "il": 1, "aujourd'hui": 1}),
        ("a\tb\u00a0c\u200bd\r\ne", {"lang": "yor"}, dict.fromkeys("abcde", 1)),
        ("في the البيت mp3", {"script": "Arabic"}, {"في": 1, "البيت": 1}),
        ("New_York , 我的书 C++ 42", {"pretokenized": True}, {"new_york": 1, "我的书": 1, "c++": 1}),
        (
            "U.S. and U.S, e.g. Ph.D. ق.م जी.डी.पी",
            {},
            {"u.s": 2, "and": 1, "e.g": 1, "ph.d": 1, "ق.م": 1, "जी.डी.पी": 1},
        ),
        ("ended.Then है.वह bbc.co.uk 1.8m", {}, dict.fromkeys(["ended", "then", "है", "वह", "bbc.co.uk", "1.8m"], 1)),
        ("by @the_old_mill (@José) snake_case _so_", {}, {"by": 1, "snake_case": 1, "so": 1}),
        ("it&#39;s<br />&quot;so&quot;", {}, {"it's": 1, "so": 1}),
        ('&lt;A HREF="x y"&gt;caf&eacute;&amp;lt;/A&amp;gt;<script>var z</script>', {}, {"café": 1}),
        ("a <b and c> d &notaname; AT&T", {}, dict.fromkeys(["a", "b", "and", "c", "d", "notaname", "at", "t"], 1)),
        ("won\u00ad\nderful won\u00ad\r\n derful", {}, {"wonderful": 2}),
        ('ինչո՞ւ ինչու col·lecció ע"י ע״י EU:n', {}, {"ինչու": 2, "col·lecció": 1, "ע״י": 2, "eu:n": 1}),
        ("ᠮᠣᠩᠭᠣᠯ\u202fᠤᠨ M.\u202fRoy", {}, {"ᠮᠣᠩᠭᠣᠯ\u202fᠤᠨ": 1, "m": 1, "roy": 1}),
        ("അവന്\u200d അവൻ അവന്", {}, {"അവൻ": 2, "അവന്": 1}),
        ("şi și Şi", {"lang": "ro"}, {"și": 3}),
        ("τῆϲ τῆς ϲοι", {"lang": "el"}, {"τῆς": 2, "σοι": 1}),
        ("o‘z oʻz bog‘ bogʻ, ‘uy’ to‘g‘ri", {"lang": "uz"}, {"o'z": 2, "bog'": 2, "uy": 1, "to'g'ri": 1}),
        ("'t (’t) 'toen' auto's T-shirt", {"lang": "nl"}, {"'t": 2, "toen": 1, "auto's": 1, "t": 1, "shirt": 1}),
        ("is 'n 'nuwe' huis", {"lang": "af"}, {"is": 1, "'n": 1, "nuwe": 1, "huis": 1}),
        ("'yan 'ya'ya yan", {"lang": "ha"}, {"'yan": 1, "'ya'ya": 1, "yan": 1}),
        ("מס' וכו׳", {"lang": "he"}, {"מס'": 1, "וכו'": 1}),
    ],
)
def test_terms(loaded, text, options, expected):
    corpus = loaded([text], **options)
    assert frequencies(corpus) == expected
    assert corpus.query("select length from documents").item() == sum(expected.values())


def test_unspaced_scripts_are_cut_into_words(loaded):
    corpus = loaded(["我的书在桌子上", "他的猫在门口"])
    assert corpus.query("select document_frequency from term_stats where term = '在'").item() == 2
    mixed = ["ฉันรักภาษาไทย", "iPhoneを買うwe'll", "ខ្ញុំស្រលាញ់អ្នក", "ຂ້ອຍຮັກເຈົ້າ", "ကျွန်တော်စာဖတ်တယ်"]
    words = [text.split() for text in texts(loaded(mixed))]
    assert words[:2] == [["ฉัน", "รัก", "ภาษา", "ไทย"], ["iPhone", "を", "買う", "we'll"]]
    assert ["".join(found) for found in words] == mixed
    assert all(len(found) >= 3 for found in words)


def test_a_list_column_is_taken_as_it_is(loaded):
    corpus = loaded(pl.DataFrame({"text": [["Học sinh", ",", "我的书"], [], None, ["học sinh"]]}))
    assert frequencies(corpus) == {"học sinh": 2, "我的书": 1}
    assert corpus.query("select length from documents order by doc_id")["length"].to_list() == [2, 0, 0, 1]


def test_punctuation_is_kept_beside_each_word(loaded):
    tokens = loaded(["a, b (c) 1 d . e"]).query(
        "select after_punctuation, before_punctuation from tokens order by position"
    )
    assert tokens.rows() == [(False, True), (True, True), (True, True), (False, True), (True, False)]


def test_settings_are_reused_and_conflicts_refused(corpus):
    corpus.load(["KIR"], lang="tr")
    corpus.load(["ILIK"])
    assert frequencies(corpus) == {"kır": 1, "ılık": 1}
    for conflict in [{"lang": "en"}, {"script": "latin"}, {"pretokenized": True}]:
        with pytest.raises(UsageError, match="conflicts"):
            corpus.load(["x"], **conflict)


@pytest.mark.parametrize("options", [{"lang": "../x"}, {"lang": "english"}, {"script": "klingon"}, {"script": "a}"}])
def test_unknown_settings_are_refused(corpus, options):
    with pytest.raises(UsageError, match=f"{next(iter(options))}= takes"):
        corpus.load(["x"], **options)


@pytest.mark.parametrize("code", [path.stem for path in FOLDER.glob("*.toml")])
def test_a_profiles_words_are_single_terms(code):
    own = profile(code)
    words = [*own.negations, *own.closed_words]
    assert Tokenizer(Settings(code)).words(pl.Series(words))["term"].to_list() == words
    assert own.negations and not set(own.negations) & set(own.closed_words)
    assert set(own.capitalised.split()) <= set(own.closed_words)


# The plain tokenizer: one character at a time, with no pattern.
INVISIBLE = {*"\u00ad\u2060\ufeff\u061c\u200e\u200f", *map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)])}
INVISIBLE |= set(map(chr, range(0xFE00, 0xFE10)))


def kind(character):
    category = unicodedata.category(character)
    if character in INVISIBLE or character in "\u200c\u200d\u180e":
        return "joiner"
    if character in "'’‘´＇׳״":
        return "apostrophe"
    if category[0] == "M" and character != "\u20e3":
        return "mark"
    return {"Lu": "cased", "Ll": "cased", "Lt": "cased", "Lo": "caseless", "Lm": "caseless", "Nd": "digit"}.get(
        category
    )


def plain_tokens(text):
    tokens, last, link = [], None, ""
    for character in text:
        this = kind(character)
        if this in ("joiner", "apostrophe") and last:
            link += character
            last = last if sum(kind(c) == "apostrophe" for c in link) < 2 else None
        elif this in ("cased", "caseless", "digit", "mark"):
            if this == "mark":
                this, joins = (last, True) if last and not link else ("caseless", last in ("cased", "caseless"))
            else:
                joins = last and ("cased" in (last, this) or (last == this and not (this == "digit" and link)))
            if joins:
                tokens[-1] += link + character
            else:
                tokens.append(character)
            last, link = this, ""
        else:
            last, link = None, ""
    return tokens


def has_letter(token):
    plain = "".join(c if " " in (n := unicodedata.normalize("NFKC", c)) or c < "\ufb00" else n for c in token)
    return any(c.isalpha() and c not in "ـʼ" for c in plain)


def is_spaced(character):
    return not segmenter._runs().match(character)


TRICKY = list("aZé1٣ وفيـَّਵਿੱ'’ʼ\u200c\u200d\u00ad\u200f\u0301\ufe0f!;-\n\t İΣﻳ한")
# Addresses, markup and the joints within words need these. ICU is the reference for joints.
SPECIAL = '@/\\<&.,:_·‧"՛՜՞՟\u202f\u09cd\u0d4d'
# Python's tables may be older than polars', so only characters that both know.
ANY = st.characters(exclude_categories=["Cs", "Cn"], exclude_characters="\0" + SPECIAL).filter(is_spaced)
TEXTS = st.lists(st.text(st.sampled_from(TRICKY) | st.sampled_from(TRICKY) | ANY, max_size=40), min_size=1, max_size=12)


def encoded_forms(batches):
    encoder = Encoder(Vocabulary(Tokenizer(Settings())), segmenter.segment_utf8)
    encoded = [encoder(pl.Series(batch, dtype=pl.String)) for batch in batches]
    forms = dict(pl.concat(encoder.vocabulary.new_forms).select("form_id", "form").iter_rows())
    return [
        [forms[piece] for piece in batch.pieces[start:end].tolist() if piece in forms]
        for batch in encoded
        for start, end in zip(batch.offsets, batch.offsets[1:], strict=False)
    ]


@given(TEXTS)
def test_the_fast_path_agrees_with_the_plain_tokenizer(batch):
    expected = [
        [token for token in plain_tokens(re.sub("\u00ad\r?\n[ \t]*", "\u00ad", text)) if has_letter(token)]
        for text in batch
    ]
    assert encoded_forms([batch, batch[::-1]]) == expected + expected[::-1]


BITS = st.sampled_from([*TRICKY, *"我的书のをกาไทย>wn", *SPECIAL, "&lt;", "<b>"])


@given(st.lists(st.lists(BITS, max_size=40).map("".join), min_size=1, max_size=8))
def test_every_way_in_gives_the_same_words(batch):
    tokenizer = Tokenizer(Settings())
    table = tokenizer.table(pl.Series(batch))
    words = [table.filter(text=number).drop_nulls("term") for number in range(len(batch))]
    assert encoded_forms([batch]) == [found["form"].to_list() for found in words]
    assert list(map(Analyzer(Settings()), batch)) == [found["term"].to_list() for found in words]
    assert table["form"].str.join("").str.replace_all(segmenter.ADDED_BREAKS, "").item() == "".join(
        map(markup.plain, batch)
    )


@given(TEXTS)
def test_terms_are_normalised_for_good(batch):
    tokenizer = Tokenizer(Settings())
    terms = tokenizer.words(pl.Series(batch))["term"]
    assert tokenizer.normalise(terms).to_list() == terms.to_list()
    assert all(unicodedata.is_normalized("NFC", term) and not INVISIBLE & set(term) for term in terms)


@pytest.mark.parametrize(
    ("name", "word"),
    [
        *[("am_masakhanews", "ውስጥ"), ("ar_ant", "التي"), ("ar_sanad_khaleej", "التي"), ("en_bbc", "that")],
        *[("en_cranfield", "with"), ("fr_masakhanews", "à"), ("hi_bbc", "नहीं"), ("ja_livedoor", "いる")],
        *[("pa_bible", "ਵਿੱਚ"), ("pa_indicnlp_news", "ਨੂੰ"), ("pa_l3cube_news", "ਵਿੱਚ"), ("sw_masakhanews", "katika")],
        *[("th_thaigov", "เป็น"), ("tr_ttc3600", "için"), ("yo_masakhanews", "awọn"), ("zh_thucnews", "中国")],
    ],
)
def test_real_corpora_load_with_no_flags_and_give_whole_words(real, name, word):
    top = real(name).rank(20)["term"].to_list()
    assert word in top
    assert all(term[0].isalpha() and len(term) < 12 for term in top)


@pytest.mark.parametrize("code", ["en", "fr", "he", "uz", "hi", "ar"])
def test_the_smaller_patterns_change_no_piece(code):
    letters = [*"aZlw .,:\"-'@ש،कािِ\ufe0f1", "www"]
    texts = pl.Series(["".join(some) for length in range(5) for some in itertools.product(letters, repeat=length)])
    tokenizer = Tokenizer(Settings(code))
    mainly_latin = pl.concat([texts[::19], pl.Series(["it's1"] * len(texts)), pl.Series([None, "ἦ1ж.ж", "𐐀.𐐨٣"])])
    for some in (texts, mainly_latin):
        assert tokenizer.pieces(some).equals(some.str.extract_all(tokenizer.piece_pattern))


@pytest.mark.parametrize("code", ["en", "fa", "ro", "tr", "uz"])
def test_a_form_that_skips_normalising_is_a_term_already(code):
    forms, letters = pl.Series([f"a{chr(n)}{chr(n)}" for n in range(1, 0x3000)]), profile(code).letters
    assert normalise(forms, letters).equals(_normalise(forms, letters))


# Each kind has its row in docs/words.md.
DIFFERENCES_FROM_ICU = {
    "an address": r"^www\.",
    "a sentence's end": r"[\p{L}\p{M}][.:](?!\p{Ll})\p{L}|[\p{Lo}\p{M}][.:]\p{L}",
    "a number beside a caseless letter": r"\p{Nd}[\p{Lo}\p{Lm}]|[\p{Lo}\p{Lm}]\p{M}*\p{Nd}",
    "feet and inches": r"\p{Nd}['’;]\p{Nd}",
    "a mark at a word's end": r"^_|[_\p{Cf}՛՜՞]$|^ـ+$",
}


@pytest.mark.slow
def test_words_are_those_of_icu_but_for_the_documented_kinds(data):
    found, compared = set(), 0
    for path in sorted((data / "treebanks").glob("*.parquet")):
        text, tokenizer = "\n".join(pl.read_parquet(path)["text"]), Tokenizer(Settings(path.stem.partition("_")[0]))
        tokenizer = Tokenizer(Settings()) if tokenizer.profile.elisions else tokenizer  # which cut on purpose
        words = pl.Series(sorted(set(WordBreaker(text, "und"))))
        words = words.filter(words.str.contains(r"\p{L}") & ~tokenizer.needs_segmenting(words))
        ours = dict(tokenizer.words(words).group_by("text").agg("form").iter_rows())
        compared += len(words)
        for word in (word for place, word in enumerate(words) if ours.get(place) != [word]):
            kinds = {kind for kind, pattern in DIFFERENCES_FROM_ICU.items() if regex.search(pattern, word)}
            assert kinds, (path.stem, word)
            found |= kinds
    assert compared > 400_000
    assert found == DIFFERENCES_FROM_ICU.keys()


def test_escaped_line_breaks_make_no_words_and_get_a_note(corpus, caplog):
    text = [f"one {number}\\nthe end\\nin time" for number in range(50)]
    corpus.load(text)
    assert frequencies(corpus).keys() == {"one", "end", "time"}
    cure = re.search(r"About 100% of the documents hold a literal \\n.*strip=('.*')", caplog.text)[1]
    corpus.load(text, strip=literal_eval(cure), replace=True)
    assert frequencies(corpus).keys() == {"one", "the", "end", "in", "time"}


def test_scraped_news_has_no_markup_among_its_terms(data, corpus, caplog):
    source = data / "corpora" / "en_agnews.parquet"
    corpus.load(source)
    assert not {"lt", "gt", "href"} & set(corpus.rank(100)["term"])
    corpus.load(source, strip=literal_eval(re.search("lost their ampersand.*strip=('.*')", caplog.text)[1]))
    assert not {"lt", "gt", "s", "quot", "amp"} & set(corpus.rank(100)["term"])


@pytest.mark.parametrize(("name", "phrase"), [("ko_kaist", "particles"), ("vi_vtb", "syllables")])
@pytest.mark.screened
@pytest.mark.slow
def test_a_language_that_needs_a_segmenter_gets_a_note(data, loaded, caplog, name, phrase):
    loaded(data / "treebanks" / f"{name}.parquet", pretokenized=True)
    assert "segmenter" not in caplog.text
    loaded(data / "treebanks" / f"{name}.parquet")
    assert re.search(f"{phrase}.*Run a segmenter", caplog.text)


def test_threads_share_one_process_for_each_worker(monkeypatch):
    monkeypatch.setattr("stopsql.parallel.WORTH_A_PROCESS", 0)
    batches = [[f"ภาษาไทย {number} ง่าย".encode(), b"", "私は猫です。私は猫です。".encode()] for number in range(8)]
    before, segment = set(active_children()), Segmenters(2)
    assert list(map_ahead(segment, batches, 2)) == list(map(segmenter.segment_utf8, batches))
    assert len(set(active_children()) - before) == 2


@pytest.mark.parametrize(
    "settings", [Settings(), Settings("tr"), Settings("fa"), Settings("uz", "latin"), Settings(pretokenized=True)]
)
def test_one_piece_gets_the_term_that_many_do(settings):
    odd = [
        "ΟΔΟΣ",
        "İI",
        "ﻻ",
        'ع"ל',
        'ן"א',
        "ണ്\u200d",
        "e\u0301",
        "@me",
        "a@b.org",
        "www.a.org",
        "\\nthe",
        "12",
        "l’",
        "ـ",
    ]
    pieces = [*odd, *(f"a{chr(n)}" for n in range(1, 0x3000, 3)), *map(chr, range(0xFB00, 0xFFF0, 3))]
    pieces = [piece for piece in pieces if unicodedata.category(piece[-1]) != "Cn"]  # libraries differ on the newest
    tokenizer = Tokenizer(settings)
    assert list(map(tokenizer.term, pieces)) == tokenizer.terms(pl.Series(pieces)).to_list()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", '# Loops\n\nUse `if let`, "for" or \'else\'. He said "go home", and dogs\' tails.\n\n    while x'),
        ("a.html", "<h1>Loops</h1>Use <code>if let</code>, “for” or ‘else’.<pre><code>while x</code></pre>"),
        ("a.txt", "<h2>Loops</h2>\nUse `if let`, «for» or 'else'. ``while'' x"),
    ],
)
def test_the_marks_that_set_a_word_off_are_stored(loaded, name, text):
    with store.reading(loaded(write(name, text)).path) as db:
        marked = db.rows(
            "select form, mark from m inner join forms using (form_id)", m=db.frame_of_step("marked_words")
        )
    assert dict(marked) == {"Loops": "heading", "if": "code", "let": "code", "for": "quotes", "else": "quotes"}
