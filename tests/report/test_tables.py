import json

import pytest

SCORERS = "Player,Goals,Assists,Place\nMara Lindqvist,3,3,1st\nIda Berg,1,4,2nd\nEva Holm,0,0,3rd\n"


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
    browser.open(scorers, "#record=3").click(".claim", "most")
    assert "Mara Lindqvist · Goals 3" in browser.texts("#detail .quote")


def test_highlighted_cells_are_linked_both_ways(report, browser):
    def cell(value, is_header=False):
        return {"value": value, "is_header": is_header, "column_span": 1, "row_span": 1}

    lines = [
        [cell(x, line.startswith("P")) for x in line.split(",")] for line in SCORERS.split("\n")
    ]
    table = {
        "table": lines[:-1],
        "highlighted_cells": [[1, 0], [1, 1], [1, 2]],
        "table_page_title": "Marsh Cup",
        "table_section_title": "",
    }
    browser.open(report(tables_jsonl=json.dumps(table), ours_txt="Lindqvist scored 3 goals."))
    assert browser.texts("[data-omission]") == ["Assists: 3"]
    browser.click("td.told", "3")
    assert browser.texts(".lit") == ["3"] and browser.texts("#detail .quote")[0] == "Goals 3"


def test_a_claim_about_a_whole_table_lights_the_cell_that_refutes_it(report, browser):
    table = "Bridge,Spans\n<b>Old,3\nNew,7\nHigh,5\n"
    browser.open(report(table_csv=table, ours_txt="High has the most spans. <i>New</i> has 7.\n"))
    browser.click(".claim", "most")
    assert browser.texts(".lit") == ["7"] and browser.texts("article i, td b") == []
    assert browser.texts("#detail ins") == ["Correct: New, with 7"]
