from dataclasses import replace
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import corpus_bleu
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

import d2t_jax
from d2t_jax import Cell, InputError, Table
from d2t_jax.data.tables.totto import parse_table
from d2t_jax.metrics import totto_rules, wikitablet_rules
from d2t_jax.metrics.tables import coverage, parent_each, score
from tests.made_up_tables import totto_record

TABLES = [parse_table(totto_record(seed)) for seed in range(6)]
TEXTS = [table.references[0].replace("opened", "rose") for table in TABLES]


def _table(*values, **fields):
    return Table(cells=tuple(Cell(value=value, row=0, column=0) for value in values), **fields)


def test_bleu_is_sacrebleus_on_lower_case_with_padded_references():
    streams = [[table.references[0] for table in TABLES], ["<null>"] * 6, ["<null>"] * 6]
    texts = [*TEXTS[:-1], "Bridge"]
    expected = corpus_bleu(texts, streams, lowercase=True).score
    assert score(TABLES, texts)["bleu"] == pytest.approx(expected)


def test_subsets_are_scored_by_themselves_where_they_are_marked():
    scores = d2t_jax.score(games=iter(TABLES), predictions=iter(TEXTS))
    assert scores["parent_f"] == pytest.approx(fmean(s.f for s in parent_each(TABLES, TEXTS)))
    for prefix, start in (("overlap_", 0), ("nonoverlap_", 1)):
        part = score([replace(table, overlap=None) for table in TABLES[start::2]], TEXTS[start::2])
        assert part == {key: scores[prefix + key] for key in part}
        assert list(part) == ["bleu", "parent_precision", "parent_recall", "parent_f"]
    assert "nonoverlap_bleu" not in score(TABLES[:1], TEXTS[:1])


def test_the_padding_reference_scores_a_text_against_the_table_alone():
    table = _table("a b c d", references=("d c b a x",))
    assert parent_each([table], ["A b c d"])[0] == pytest.approx((100, 100, 100))
    unpadded = replace(table, references=table.references * 3)
    assert parent_each([unpadded], ["A b c d"])[0].recall == pytest.approx(100 * 1e-15 ** (1 / 16))


def test_precision_sees_the_whole_table_and_recall_only_the_highlights():
    table = _table("a", rows=(("a", "b"), ("c", "e")), section_text="d", references=("x",))
    assert parent_each([table], ["a b c d"])[0] == pytest.approx((100, 100, 100))


def test_coverage_needs_no_reference():
    table = _table("Alder Bridge", "1907", " ", title="Ashwick")
    assert coverage(table, "ALDER opened in 1907.") == pytest.approx((1 / 2 + 1 + 0) / 3)
    assert coverage(table, "") == 0


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The town 's bridge ( 1907 ) .", "the town's bridge ( 1907 ) ."),
        ("1864–1907, 2-3 &amp; 1,200.5", "1864–1907 , 2 - 3 & 1,200.5"),
        ("£ 5 for a half @-@ day", "£5 for a half-day"),
        ("a – 's\t's", "a – 's 's"),
        ("<a 's b>", "< a 's b >"),
        (" ", "< null >"),
    ],
)
def test_tottos_tokens(text, tokens):
    assert totto_rules.text_tokens(text) == tokens.split()


def test_quotation_marks_pair_up_across_a_tables_values():
    values = totto_rules.recall_values(_table("a ' b", "x|y", "c ' d", "e 's"))
    assert values == [["a", "'b"], ["x-y"], ["c'", "d"], ["e's"]]


@given(st.text("a1 .,-(&;\u00a0"))
def test_splitting_word_by_word_equals_13a(text):
    line = f"<{text}>"  # Moses leaves a line in angle brackets as it is, so only 13a acts.
    assert totto_rules.text_tokens(line) == Tokenizer13a()(line).split()


def test_wikitablets_tokens_whether_or_not_the_text_is_already_split():
    tokens = "Dr. Alder 's span was `` new '' . It did n't fall ."
    for text in ("Dr. Alder's span was \"new\". It didn't fall.", tokens):
        assert wikitablet_rules.text_tokens(text) == tokens.split()
    assert wikitablet_rules.text_tokens("") == ["<placeholder>"]


def test_wikitablets_rules():
    owner = Cell(value="Ashwick", row=0, column=1, qualifiers=(("since", "1907"),))
    table = Table(
        corpus="wikitablet",
        title="Alder",
        sections=("",),
        cells=(owner,),
        references=("Unused, as the corpus gives tokens.",),
        reference_tokens=("Ashwick", "has", "owned", "Alder", "since", "1907", "."),
    )
    assert coverage(table, "Ashwick, 1907") == pytest.approx((0 + 1 + 2 / 3) / 3, abs=1e-4)
    scores = score([table], ["ashwick has owned Alder since 1907."])
    assert scores["bleu"] == pytest.approx(100 * (6 / 7 * 5 / 6 * 4 / 5 * 3 / 4) ** 0.25)
    assert scores["parent_precision"] == pytest.approx(100)
    assert score([table], ["Ashwick has Alder since"])["bleu"] == 0


@pytest.mark.parametrize(
    ("tables", "texts", "message"),
    [
        (TABLES, TEXTS[:2], "2 predictions for 6 tables"),
        (TABLES[:1], "x", "one string"),
        ([_table("a")], ["x"], "references are hidden"),
        ([TABLES[0], replace(TABLES[1], corpus="wikitablet")], TEXTS[:2], "mixed"),
        ([TABLES[0], "x"], TEXTS[:2], "not all games of one sport, or all tables"),
    ],
)
def test_refusals(tables, texts, message):
    with pytest.raises(InputError, match=message):
        d2t_jax.score(tables, texts)
