import json

import pytest

from d2t_jax.facts.claims import Claim, Evidence
from d2t_jax.report import games
from d2t_jax.report.marking import MarkedText
from tests import made_up, made_up_mlb
from tests.cli.test_check import DRAFT

HOSTILE = '"><img src=x onerror="owned=1"></script><script>owned=1</script>{{7*7}}'
LIT_ROWS = 'all("td.lit").map((x) => [x.parentNode.firstChild.textContent, x.textContent])'


def test_a_claim_lights_its_cells_and_a_paragraph_its_plan(draft, browser):
    browser.open(draft).click(".claim", "nine")
    assert browser.run(LIT_ROWS) == [["Marcus Thornquist", "8"]]
    assert browser.texts("#detail p") == [
        "Contradicted “nine” — Marcus Thornquist: rebounds. Correct: 8",
        "Marcus Thornquist · REB 8",
    ]
    browser.click(".plan li", "Bastien Lefèvre")
    assert browser.texts("tr.lit th") == ["Marcus Thornquist", "Bastien Lefèvre"]
    assert browser.requests == [draft.as_uri()]


def test_a_cell_lights_its_claims(draft, browser):
    browser.open(draft).click("td.disputed", "8")
    assert browser.texts(".lit") == ["nine"]
    browser.click("#detail a")
    assert browser.texts(".chosen") == ["nine"]
    browser.click(".sheets th", "Bastien Lefèvre")
    assert browser.texts(".lit") == ["double-double", "19", "14"]
    browser.click(".sheets th", "Otis Vane")
    assert browser.texts(".lit") == [] and "No claim" in browser.texts("#detail")[0]


def test_texts_are_compared_with_their_scores(report, browser):
    browser.open(report(made_up.EXAMPLE, DRAFT, "--model=template"))
    assert browser.texts(".systems th[scope=col]")[6:] == ["RG #", "RG P", "CS F", "CO", "BLEU"]
    browser.click("label", "nba_draft.txt")
    browser.click("label", "Reference")
    assert browser.run('all("article").map((x) => !x.hidden)') == [False, True, True]
    assert browser.texts("td.disputed") == []
    assert browser.texts(".marks-of") == ["The marks are those of Model template"]


def test_what_a_text_leaves_out_is_listed_and_marked(report, browser):
    browser.open(report(made_up.EXAMPLE, ours_txt="The Herons beat the Foxes 118-107."))
    (omission,) = browser.texts("[data-omission]")
    assert "Marcus Thornquist" in omission and browser.texts("td.left-out") == ["34"]
    browser.click("[data-omission]")
    assert browser.run(LIT_ROWS) == [["Marcus Thornquist", "34"]]
    browser.click("td.left-out")
    assert browser.texts(".lit") == [omission]


def test_the_key_shows_each_mark_as_the_page_draws_it(draft, browser):
    browser.open(draft)
    looks = """(x) => ["textDecoration", "borderBottom", "boxShadow", "outlineStyle"]
        .map((name) => getComputedStyle(x)[name]).join()"""
    in_key = browser.run(f'shown("#key span").map({looks})')
    assert len(set(in_key)) == 7
    assert set(browser.run(f'shown(".claim").map({looks})')) <= set(in_key)


def test_an_unsupported_claim_says_why(draft, browser):
    browser.open(draft).click(".claim", "28")
    assert "The data covers only this game" in browser.texts("#detail")[0]


@pytest.mark.parametrize("module", [made_up, made_up_mlb])
def test_every_cell_of_every_claim_is_on_the_page(module, report, browser):
    browser.open(report(module.EXAMPLE, "--model=template"))
    links = browser.run('all("[data-link]").map((x) => x.dataset.link)')
    lights = browser.run('all(".claim.supported").map((x) => x.dataset.lights)')
    assert len(lights) > 30 and set(" ".join(lights).split()) <= set(links)


def test_a_cell_that_is_in_no_sheet_gets_a_place(report, browser, monkeypatch):
    cells = (Evidence("game", "venue", "Marsh Hall"),)
    claim = Claim(
        start=3, end=7, text="Dome", verdict="contradicted", about="", cells=cells, correct="Hall"
    )
    monkeypatch.setattr(games, "check_game", lambda game, text: ([claim], []))
    browser.open(report(made_up.EXAMPLE, ours_txt="At Dome.")).click(".claim", "Dome")
    assert browser.run(LIT_ROWS) == [["Game: venue", "Marsh Hall"]]


def test_namesakes_keep_their_own_rows(record, report, browser):
    twins = json.dumps([made_up.renamed(record, Dario_Quill="Felix Narrow")])
    text = "Felix Narrow had five rebounds."
    browser.open(report(games_json=twins, ours_txt=text)).click(".claim", "five")
    assert browser.run(LIT_ROWS) == [["Felix Narrow (2)", "5"]]
    browser.click(".sheets th", "Felix Narrow")
    assert browser.texts(".lit") == []


def test_names_and_texts_stay_text(record, report, browser, tmp_path):
    record["home_name"] = record["home_line"]["TEAM-NAME"] = HOSTILE
    record["box_score"]["PLAYER_NAME"]["0"] = f"Tobias {HOSTILE}"
    path = made_up.write_json(tmp_path / "games.json", [record, record])
    (texts := tmp_path / "<i>.txt").write_text(f"{HOSTILE}\nTobias {HOSTILE} had 22 points.\n")
    browser.open(report(path, texts), '#record=1&text="]&claim=<img>&cell=x')
    assert HOSTILE in browser.texts("h1")[0] and browser.texts("article p") == [HOSTILE]
    browser.click(".sheets th", f"Tobias {HOSTILE}")
    assert HOSTILE in browser.texts("#detail")[0]
    assert browser.run('[window.owned, all("img, i, script").length]') == [None, 1]
    assert "unsafe" not in browser.run('all("meta[http-equiv]")[0].content')


def test_a_writer_s_spacing_and_paragraphs_stand(report, browser):
    paragraphs = ["Herons win - again", "Thornquist shot .571 for the Herons.", "***"]
    browser.open(report(made_up.EXAMPLE, ours_txt="\n\n".join(paragraphs)))
    assert browser.texts("article p") == paragraphs


def test_claims_that_overlap_show_no_word_twice():
    text = "one two three"
    claims = [
        Claim(start=start, end=end, text=text[start:end], verdict="supported", about="")
        for start, end in [(0, 7), (4, 13)]
    ]
    pieces = MarkedText(text, claims, lambda cell: ()).pieces(0, len(text))
    assert "".join(getattr(piece, "words", piece) for piece in pieces) == text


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
