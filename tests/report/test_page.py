import json

import pytest

from tests import made_up, made_up_mlb
from tests.cli.test_check import DRAFT

HOSTILE = '"><img src=x onerror="owned=1"></script><script>owned=1</script>{{7*7}}'


@pytest.fixture
def report(d2t, tmp_path):
    def write(*arguments):
        result = d2t("report", *arguments, "--out", tmp_path / "page.html")
        assert result.exit_code == 0, result.stderr
        return tmp_path / "page.html"

    return write


def test_a_claim_lights_its_cells_and_a_paragraph_its_plan(report, browse):
    found = browse(
        report(made_up.EXAMPLE, DRAFT, "--model=template"),
        """
        claim("nine").click();
        const lit = all(".lit").map((x) => [x.parentNode.firstChild.textContent, x.textContent]);
        const detail = texts("#detail")[0];
        claim("nine").closest(".paragraph").click();
        const rows = texts("tr.lit th");
        all("input")[0].click();
        return {
          lit, detail, rows,
          line: window.getComputedStyle(claim("nine")).textDecorationLine,
          shown: all("article").map((x) => !x.hidden),
          scores: texts(".systems th[scope=col]").slice(5),
          fetched: window.performance.getEntriesByType("resource").length,
        };
        """,
    )
    assert found == {
        "lit": [["Marcus Thornquist", "8"]],
        "detail": "Contradicted. Marcus Thornquist: rebounds. Correct: 8",
        "rows": ["Marcus Thornquist", "Bastien Lefèvre"],
        "line": "line-through",
        "shown": [False, True, False],
        "scores": ["RG #", "RG P", "CS F", "CO", "BLEU"],
        "fetched": 0,
    }


@pytest.mark.parametrize("module", [made_up, made_up_mlb])
def test_every_cell_of_every_claim_is_on_the_page(module, report, browse):
    unlinked = browse(
        report(module.EXAMPLE, "--model=template"),
        """
        const links = new Set(all("[data-link]").map((x) => x.dataset.link));
        const claims = all(".claim.supported");
        const lost = claims.filter((x) => x.dataset.lights.split(" ").some((n) => !links.has(n)));
        return [claims.length > 30, lost.map((x) => x.dataset.detail)];
        """,
    )
    assert unlinked == [True, []]


def test_names_and_texts_stay_text(record, report, browse, tmp_path):
    record["home_name"] = record["home_line"]["TEAM-NAME"] = HOSTILE
    record["box_score"]["PLAYER_NAME"]["0"] = f"Tobias {HOSTILE}"
    (games := tmp_path / "games.json").write_text(json.dumps([record, record]))
    (texts := tmp_path / "<b>.txt").write_text(f"{HOSTILE}\nTobias {HOSTILE} had 22 points.\n")
    found = browse(
        report(games, texts),
        """
        all("select")[0].selectedIndex = 1;
        all("select")[0].dispatchEvent(new Event("change", { bubbles: true }));
        return [!!window.owned, all("img, b").length, all("script").length,
          all(".record").map((x) => x.hidden), texts("h1")[0], texts("article p")[0]];
        """,
    )
    assert found[:4] == [False, 0, 1, [True, False]]
    assert HOSTILE in found[4] and found[5] == HOSTILE


def test_a_writer_s_spacing_and_paragraphs_stand(report, browse, tmp_path):
    paragraphs = ["Herons win - again", "Thornquist shot .571 for the Herons.", "***"]
    (texts := tmp_path / "draft.txt").write_text("\n\n".join(paragraphs))
    found = browse(report(made_up.EXAMPLE, texts), 'return texts("article:not([hidden]) p");')
    assert found == paragraphs


def test_a_sentence_shows_the_cells_that_it_covers_and_misses(report, browse, tmp_path):
    (table := tmp_path / "table.csv").write_text("Bridge,Opened,River\nOld Span,1931,<i>Wend\n")
    (texts := tmp_path / "ours.txt").write_text("Old Span opened in 1931, after 7 years.\n")
    found = browse(
        report(table, texts),
        'all(".sentence")[0].click(); return [".lit", ".dark", ".unsupported"].map(texts);',
    )
    assert found == [["Old Span", "1931"], ["<i>Wend"], ["7"]]


def test_a_claim_about_a_whole_table_lights_the_cell_that_refutes_it(report, browse, tmp_path):
    (table := tmp_path / "table.csv").write_text("Bridge,Spans\n<b>Old,3\nNew,7\nHigh,5\n")
    (texts := tmp_path / "ours.txt").write_text("High has the most spans. <i>New</i> has 7.\n")
    body = 'claim("most").click(); return [".lit", "#detail", ".sentence p i", "td b"].map(texts);'
    assert browse(report(table, texts), body) == [
        ["7"],
        ["Contradicted. all rows: highest spans. Correct: New, with 7"],
        [],
        [],
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([made_up.EXAMPLE, "--only=2", "--out=page.html"], "there is no game 2"),
        ([made_up.EXAMPLE, DRAFT, "--out", DRAFT], "one of the inputs"),
        ([made_up.EXAMPLE, "--rows=1", "--out=page.html"], "is for CSV files only"),
    ],
)
def test_what_cannot_be_shown_is_refused(arguments, message, d2t, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = d2t("report", *arguments)
    assert result.exit_code == 2 and message in result.stderr
    assert not (tmp_path / "page.html").exists()
