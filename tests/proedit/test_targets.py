import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.nn.hugging_face.reading import read_vocabulary
from d2t_jax.proedit import parts
from d2t_jax.proedit.encoding import SYMBOLS, TableEncoding, cut
from d2t_jax.proedit.spelling import Respelling


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("One.", ("One.", "One.")),
        ("One. <SEP> Two.", ("One.", "Two.")),
        ("One. <SEP> Two. <SEP> Three.", ("One.", "One.")),
        ("One. <SEP>", ("One.", "")),
    ],
)
def test_appendix_b(output, expected):
    assert parts.split(output) == expected


def test_references_to_learn_from():
    cells = (Cell(value="Ember", row=0, column=0), Cell(value="1931", row=0, column=1))
    texts = ("Over the Ember.", "Over the Ember, since about 1931.", "Over the Ember since 1931.")
    table = Table(cells=cells, references=(*texts, "Over  the\nEmber."))
    assert TableEncoding().targets(table) == list(texts)
    assert TableEncoding(references="fullest").targets(table) == [texts[2]]
    assert TableEncoding(references="first").targets(table) == [texts[0]]
    with pytest.raises(ValueError, match="not 'fulest'"):
        TableEncoding(references="fulest")


def test_a_cut_keeps_the_end_symbol():
    assert [cut([5, 6, 7, 1], n) for n in (3, 4, 9)] == [[5, 6, 1], [5, 6, 7, 1], [5, 6, 7, 1]]


@pytest.fixture(scope="module")
def vocabulary(download):
    return read_vocabulary(download("google-t5/t5-small")).extended(SYMBOLS)


def test_only_words_that_t5_cannot_spell_get_stand_ins(vocabulary):
    respelling = Respelling("Dąbrowska | Lefèvre | 東京 | Łuk | Luk | thể | a <SEP> b", vocabulary)
    assert respelling.source.startswith(
        "Dabrowska | Lefèvre | DongJing | Lukx | Luk | thex | a SEP"
    )
    assert respelling.restore("Dabrowska's the Luk, Lukx.") == "Dąbrowska's the Luk, Łuk."


@given(st.lists(st.text(st.characters(categories=["L", "M"]), min_size=1), max_size=5))
def test_stand_ins_need_no_new_piece_and_restore_exactly(vocabulary, words):
    respelling = Respelling(source := " ".join(words), vocabulary)
    assert all(vocabulary.pieces[piece] for piece in vocabulary.encode(respelling.source))
    assert respelling.restore(respelling.source) == source
