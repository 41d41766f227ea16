import json

import pytest

SCORERS = "Player,Goals,Assists,Place\nMara Lindqvist,3,3,1st\nIda Berg,1,4,2nd\nEva Holm,0,0,3rd\n"


def totto(rows, highlighted):
    """Returns a table as a line of ToTTo. Its first row has the headers."""
    cells = [
        [{"value": x, "is_header": at == 0, "column_span": 1, "row_span": 1} for x in row]
        for at, row in enumerate(rows)
    ]
    titles = {"table_page_title": "Marsh Cup", "table_section_title": ""}
    return json.dumps({"table": cells, "highlighted_cells": highlighted, **titles})


@pytest.fixture(scope="module")
def scorers(report):
    texts = "Lindqvist scored 3 goals.\nOne goal for Berg, who finished second.\n"
    return report(table_csv=SCORERS, ours_txt=f"{texts}Holm scored the most goals.\n")


@pytest.mark.parametrize(
    ("row", "covered", "missed"),
    [
        (1, ["Player: Mara Lindqvist", "Goals: 3"], ["Assists: 3", "Place: 1st"]),
        (2, ["Player: Ida Berg", "Goals: 1", "Place: 2nd"], ["Assists: 4"]),
    ],
)
def test_cells_are_covered_as_the_reader_finds(row, covered, missed, scorers, browser):
    browser.open(scorers, f"#record={row}")
    named = (
        """(x) => `${x.closest("table").rows[0].cells[x.cellIndex].innerText}: ${x.innerText}`"""
    )
    assert browser.run(f'shown("td.told").map({named})') == covered
    assert browser.run(f'shown("td.left-out").map({named})') == missed
    assert browser.texts("[data-covered], [data-omission]") == covered + missed


def test_a_row_s_text_shows_the_other_row_that_refutes_it(scorers, browser):
    browser.open(scorers, "#record=3").click(".claim.contradicted")
    assert "Mara Lindqvist · Goals 3" in browser.texts("#detail .quote")


def test_highlighted_cells_are_linked_both_ways(report, browser):
    table = totto([line.split(",") for line in SCORERS.splitlines()], [[1, 0], [1, 1], [1, 3]])
    browser.open(report(tables_jsonl=table, ours_txt="Lindqvist scored 3 goals."))
    assert browser.texts("[data-omission]") == ["Place: 1st"]
    browser.click("td.told", "3")
    assert browser.texts(".lit") == ["3"] and browser.texts("#detail .quote")[0] == "Goals 3"


def test_a_claim_about_a_whole_table_lights_the_cell_that_refutes_it(report, browser):
    table = "Bridge,Arches\n<b>Old,3\nNew,7\nHigh,5\n"
    browser.open(report(table_csv=table, ours_txt="High has the most arches. <i>New</i> has 7.\n"))
    browser.click(".claim.contradicted")
    assert browser.texts(".lit") == ["7"] and browser.texts("article i, td b") == []
    assert browser.texts("#detail ins") == ["Correct: New, with 7"]


def test_both_ends_of_a_range_are_covered(report, browser):
    rows = [["Mayor", "From", "Until"], ["Ida Berg", "1992", "2003"]]
    table = totto(rows, [[1, 0], [1, 1], [1, 2]])
    texts = ["Ida Berg was mayor from 1992 to 2003.", "Ida Berg was mayor from 1992."]
    page = report(tables_jsonl=f"{table}\n{table}", ours_txt="\n".join(texts))
    assert browser.open(page, "#record=1").texts("td.told") == ["Ida Berg", "1992", "2003"]
    assert browser.texts("[data-omission], td.left-out, td.disputed") == []
    assert browser.open(page, "#record=2").texts("td.left-out") == ["2003"]


def test_texts_says_how_a_file_is_read(report, browser):
    files = {"table_csv": SCORERS, "ours_txt": "Lindqvist won.\nBerg was next.\nHolm was last.\n"}
    assert browser.open(report(**files)).texts("h1") == ["3 rows"]
    browser.open(report("--texts=whole", **files))
    assert browser.texts("h1") == ["Table"] and len(browser.texts(".sheets tbody tr")) == 3
