import re
from dataclasses import replace

import pytest

from d2t_jax import Cell, InputError, Table
from d2t_jax.proedit.linearise import TAGS, linearise

TABLE = Table(
    title="Ashwick",
    sections=("Road  bridges",),
    cells=(
        Cell(value="Alder", row=1, column=0, column_headers=("Name", "", "Name", "Alder")),
        Cell(value=" 212 ", row=1, column=1, column_headers=("Length",), row_headers=("Stone",)),
        Cell(value="", row=2, column=0),
        Cell(value="closed", row=3, column=0),
    ),
)


def _record(source, row, attribute, value, *qualifiers):
    place = {"row": row, "column": 1, "column_headers": (attribute,)}
    return Cell(value=value, source=source, qualifiers=qualifiers, **place)


SECTION = Table(
    corpus="wikitablet",
    title="Alder",
    sections=("History", "Opening"),
    cells=(
        _record("section", 0, "river", "Ember"),
        _record("wikidata", 1, "owner", "Ashwick", ("since", "1907")),
        _record("infobox", 2, "spans", "3"),
    ),
)


@pytest.mark.parametrize(
    ("table", "style", "expected"),
    [
        (
            TABLE,
            "brackets",
            "Page_Title [Ashwick] Section_Title [Road bridges] Name [Alder] Name Alder "
            "Length [212] Stone [] [closed]",
        ),
        (
            TABLE,
            "compact",
            "page: Ashwick | section: Road bridges | Name: Alder | Length, Stone: 212 || closed",
        ),
        (
            replace(TABLE, cells=TABLE.cells[1:3], title=""),
            "tags",
            "<section_title> Road  bridges </section_title> <table> <cell>  212  <col_header> "
            "Length </col_header> <row_header> Stone </row_header> </cell> <cell>  </cell> "
            "</table>",
        ),
        (Table(cells=TABLE.cells[2:]), "compact", "closed"),
        (Table(cells=(), title="Ashwick"), "compact", "page: Ashwick"),
        (
            SECTION,
            "tags",
            "<boc> river <bov> Ember <eoc> <boc> document title <bov> Alder <eoc> <boc> section "
            "title <bov> History <subsec> Opening <eoc> <boc> owner <bov> Ashwick <boqk> since "
            "<boqv> 1907 <eoc> <boc> spans <bov> 3",
        ),
        (
            SECTION,
            "compact",
            "page: Alder | section: History | section: Opening | river: Ember || owner: Ashwick "
            "| since: 1907 || spans: 3",
        ),
        (
            SECTION,
            "brackets",
            "Page_Title [Alder] Section_Title [History] Section_Title [Opening] river [Ember] "
            "owner [Ashwick] since [1907] spans [3]",
        ),
    ],
)
def test_each_style(table, style, expected):
    assert linearise(table, style) == expected


def test_every_tag_is_listed():
    written = linearise(TABLE, "tags") + linearise(SECTION, "tags")
    assert sorted(set(re.findall("<[^>]+>", written))) == sorted(TAGS)


def test_an_unknown_style_lists_the_others():
    with pytest.raises(InputError, match="brackets, tags, compact"):
        linearise(TABLE, "plain")
