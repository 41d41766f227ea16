import pytest

from d2t_jax.checking.table_basis import basis_of_row
from d2t_jax.checking.table_coverage import coverage
from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.writing.tables.description import describe, describe_plainly
from tests.writing.tables.conftest import POWER, SHOP

SCORERS = "Player,Goals,Assists,Place\nMara Lindqvist,3,3,1st\nIda Berg,1,4,2nd\n"
ODD = "gene,p value,count (2010 census),profit\nMTRX1,1.2e-8,919,($300)\nAB2,0.5,7,$50\n"


def covered(table, text):
    found = coverage(table, basis_of_row(table).check(text))
    assert len(found.covered) + len(found.missed) == len(table.cells)
    return found.covered


@pytest.mark.parametrize("is_csv", [True, False])
@pytest.mark.parametrize(
    ("row", "text", "headers"),
    [
        (0, "Lindqvist scored 3 goals.", ["Player", "Goals"]),
        (0, "Lindqvist had 3 assists.", ["Player", "Assists"]),
        (0, "Lindqvist scored the most goals.", ["Player"]),
        (1, "One goal.", ["Goals"]),
        (1, "Berg finished second.", ["Player", "Place"]),
        (1, "Berg scored 4 goals.", ["Player"]),
        (1, "", []),
        (1, "Berg had about 4.05 assists.", ["Player", "Assists"]),
    ],
)
def test_a_cell_is_covered_if_the_check_finds_it_stated(row, text, headers, is_csv, read):
    table = read(SCORERS)[row]
    table = table if is_csv else Table(cells=table.cells)
    assert [cell.headers[0] for cell in covered(table, text)] == headers


def test_a_claim_on_many_cells_covers_those_that_it_names():
    cells = (
        Cell(value=value, row=row, column=column, column_headers=(header,))
        for row, year in enumerate(["2001", "2002", "2003"])
        for column, (header, value) in enumerate([("Year", year), ("Team", "Orrin Elk")])
    )
    found = covered(Table(cells=tuple(cells)), "She played for Orrin Elk from 2001 to 2003.")
    assert sorted(cell.value for cell in found) == ["2001", "2003", *["Orrin Elk"] * 3]


def test_words_inside_a_cell_are_no_strange_name_and_a_span_of_years_is_covered():
    values = [("Office", "Chief of Harbour Police"), ("Term", "2012–2017"), ("Days", "237¤")]
    cells = (
        Cell(value=value, row=1, column=at, column_headers=(header,))
        for at, (header, value) in enumerate(values)
    )
    table = Table(cells=tuple(cells), title="Ida Berg")
    text = "Berg was the Harbour Police Chief. She served from 2012 to 2017, for 237 days."
    assert covered(table, text) == table.cells
    claims = basis_of_row(table).check(text).claims
    assert not [x for x in claims if x.verdict == "contradicted" or "lacks" in x.about]


def test_a_drafted_text_is_read_back(read):
    def writer(briefs):
        return [["Lindqvist scored 3 goals."]] * len(briefs)

    (written,) = describe(read(SCORERS)[:1], writer, lambda text, brief: True, None)
    assert [cell.headers[0] for cell in written.missed] == ["Assists", "Place"]


@pytest.mark.parametrize("source", [SCORERS, SHOP, POWER, ODD])
def test_the_check_agrees_that_fixed_sentences_cover_every_cell(source, read):
    for table, written in zip(tables := read(source), describe_plainly(tables), strict=True):
        assert written.covered == covered(table, written.text) == table.cells
        assert set(basis_of_row(table).check(written.text).counts) == {"supported"}
