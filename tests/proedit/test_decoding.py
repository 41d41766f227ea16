"""The choice among a beam's texts, with the search replaced by given ones; and the guide."""

import numpy as np
import pytest

from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.nn.search.beam import Search
from d2t_jax.proedit import beams
from d2t_jax.proedit.decoding import Decoding, Drafting, Guard
from d2t_jax.proedit.encoding import SYMBOLS, TableEncoding
from d2t_jax.proedit.guidance import Guide
from d2t_jax.proedit.model import TableModel
from d2t_jax.proedit.searching import search_all
from d2t_jax.proedit.spelling import Respelling
from tests import tiny_models

NETWORK = tiny_models.network("t5", layers=1).extended(SYMBOLS)
TABLE = Table(
    title="Dąbek Bridge",
    rows=(("River", "Opened"), ("Ember", "1903")),
    cells=(
        Cell(value="Ember", row=1, column=0, column_headers=("River",)),
        Cell(value="1903", row=1, column=1, column_headers=("Opened",)),
    ),
)


@pytest.fixture
def describe(monkeypatch):
    def run(*beam, table=TABLE, max_length=100, input_length=512, n_best=1, **settings):
        found = [[NETWORK.vocabulary.encode(text)[:max_length] for text in beam]]
        monkeypatch.setattr(beams, "search_all", lambda _, given, *a, **k: found[: len(given)])
        chosen = Decoding(search=Search(max_length=max_length), **settings)
        encoding = TableEncoding(input_length=input_length)
        return TableModel(NETWORK, encoding, chosen, {}).generate([table], n_best=n_best)[0]

    return run


def test_the_papers_decoding_splits_the_likeliest(describe):
    found = describe("Dabek opened in 1903. <SEP> Dabek opened.", "Dabek crosses the Ember, too.")
    assert (found.text, found.second_part) == ("Dąbek opened in 1903.", "Dąbek opened.")
    assert (found.covered, found.missed) == (TABLE.cells[1:], TABLE.cells[:1])
    assert not (found.plain or found.input_cut or found.text_cut)


def test_the_cells_covered_are_those_that_the_reader_finds(describe):
    pairs = enumerate({"Player": "Mara Lindqvist", "Goals": "3", "Assists": "3"}.items())
    cells = tuple(
        Cell(value=x, row=1, column=at, column_headers=(name,)) for at, (name, x) in pairs
    )
    found = describe("Lindqvist scored 3 goals.", table=Table(cells=cells))
    assert (found.covered, found.missed) == (cells[:2], cells[2:])


def test_the_longest_control(describe):
    assert describe("It opened.", "It opened in 1903.", longest=True).text == "It opened in 1903."


def test_cuts_are_told(describe):
    found = describe("opened " * 9, max_length=4, input_length=5)
    assert (found.input_cut, found.text_cut) == (True, True)


def test_the_guard_takes_a_supported_text_that_covers_the_cells(describe):
    full = "Dabek Bridge opened over the Ember in 1903."
    wrong = [full.replace("1903", "1904"), full.replace("Ember", "Marl"), ""]
    found = describe(*wrong, "Dabek Bridge opened in 1903.", full, guard=Guard())
    assert (found.text, found.missed) == (full.replace("Dabek", "Dąbek"), ())


def test_the_next_best_texts_differ_and_pass_the_same_guard(describe):
    full, short = "Dabek Bridge opened over the Ember in 1903.", "It opened in 1903."
    beam = (f"{short} <SEP> One.", f"{short} <SEP> Two.", "It opened in 1904.", full)
    found = describe(*beam, n_best=2)
    assert (found.text, found.alternatives) == (short, ("It opened in 1904.",))
    found = describe(*beam[1:], n_best=3, guard=Guard())
    assert (found.text, found.alternatives) == (full.replace("Dabek", "Dąbek"), (short,))


@pytest.mark.parametrize("corpus", ["csv", "webnlg"])
def test_plain_rows_are_drafted_and_each_alternative_is_read_back(describe, corpus):
    pairs = enumerate({"name": "Tarn Bridge", "river": "Ember"}.items())
    cells = tuple(Cell(value=x, row=1, column=at, column_headers=(key,)) for at, (key, x) in pairs)
    sound = ["The river of Tarn Bridge is Ember.", "For Tarn Bridge, the river is Ember."]
    beam = (sound[0], "The river of Tarn Bridge is Marl.", sound[1])
    table = Table(cells=cells, corpus=corpus)
    found = describe(*beam, table=table, n_best=3, drafting=Drafting())
    assert [found.text, *found.alternatives] == sound


def test_the_guard_lists_the_cells_when_it_refuses_every_text(describe):
    found = describe("It opened in 1904.", guard=Guard())
    assert (found.text, found.plain) == ("Dąbek Bridge: River Ember; Opened 1903.", True)


def test_a_guided_search_writes_the_cells_pieces_and_no_others_names():
    vocabulary, source = NETWORK.vocabulary, TableEncoding().source(TABLE)
    respelling = Respelling(source, vocabulary)
    inputs = vocabulary.encode(respelling.source)
    guide = Guide(vocabulary)(TABLE, respelling, len(inputs))
    assert all(guide["allowed"][vocabulary.encode(text)].all() for text in ("Ember", "in 1903"))
    assert not any(guide["allowed"][vocabulary.encode(text)].all() for text in ("Marl", "1907"))

    example = {"inputs": np.array(inputs), "input_segments": np.ones(len(inputs)), **guide}
    search = Search(beam_size=2, min_length=20, max_length=20)
    ((best, _),) = search_all(NETWORK, [example], search, reward=1000.0)
    assert guide["allowed"][best].all()
    assert set(best) >= set(guide["wanted"][guide["percent"] > 0]) >= {*vocabulary.encode("Ember")}
