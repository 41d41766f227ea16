import json

import pytest

import d2t_jax
from d2t_jax.checking.statements import Filter, Measure, Statement
from tests import made_up, made_up_mlb
from tests.cli.test_check import DRAFT

HOSTILE = '"><img src=x onerror="owned=1"></script><script>owned=1</script>{{7*7}}'
LIT_ROWS = 'all("td.lit").map((x) => [x.parentNode.firstChild.textContent, x.textContent])'


def line_of(player, column):
    return Measure("value", column, (Filter("name", player),), table="players")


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
    assert browser.texts(".systems th[scope=col]")[-5:] == ["RG #", "RG P", "CS F", "CO", "BLEU"]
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
    assert len(set(in_key)) == 8
    assert set(browser.run(f'shown(".claim").map({looks})')) <= set(in_key)


def test_an_unsupported_claim_says_why(draft, browser):
    browser.open(draft).click(".claim", "28")
    (explained,) = browser.texts("#detail")
    assert explained.startswith("Unsupported") and "beyond this game" in explained


@pytest.mark.parametrize("module", [made_up, made_up_mlb])
def test_every_cell_of_every_claim_is_on_the_page(module, report, browser):
    browser.open(report(module.EXAMPLE, "--model=template"))
    links = browser.run('all("[data-link]").map((x) => x.dataset.link)')
    lights = browser.run('all(".claim.supported").map((x) => x.dataset.lights)')
    assert len(lights) > 30 and set(" ".join(lights).split()) <= set(links)


def test_a_cell_that_is_in_no_sheet_gets_a_place(record, report, browser, finding):
    record["home_name"] = record["home_line"]["TEAM-NAME"] = "Celtics"
    finding(Statement("TD Garden", Measure("value", "venue", table="venues"), value="TD Garden"))
    browser.open(report(games_json=json.dumps([record]), ours_txt="At TD Garden."))
    browser.click(".claim", "TD Garden")
    assert ["Game: usual venue", "TD Garden"] in browser.run(LIT_ROWS)


def test_a_heading_lights_the_claims_on_its_column(draft, browser):
    browser.open(draft).click(".sheets table:last-of-type th", "REB")
    assert {"nine", "14"} <= set(browser.texts(".lit")) and "34" not in browser.texts(".lit")


def test_namesakes_keep_their_own_rows(record, report, browser, finding):
    finding(Statement("five", line_of("Felix Narrow (2)", "REB"), value="5"))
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
    paragraphs = ["Herons win - again", "Thornquist shot .571 for the Herons."]
    browser.open(report(made_up.EXAMPLE, ours_txt="\n\n".join(paragraphs)))
    assert browser.texts("article p") == paragraphs


def test_a_model_with_a_plan_and_no_headline_is_shown_with_that_plan(report, browser, game):
    browser.open(report(made_up.EXAMPLE, "--model=template"))
    (summary,) = d2t_jax.load("template").generate([game])
    assert summary.headline is None and browser.texts(".headline") == []
    assert browser.texts("h2") == ["Model template with its plan"]
    assert browser.texts(".plan li:not(.note)") == [x for labels in summary.plan for x in labels]


def test_a_headline_s_fault_is_marked_and_counted(report, browser):
    row = {"headline": "Thornquist had 43 points", "text": "Marcus Thornquist had 34 points."}
    browser.open(report(made_up.EXAMPLE, ours_jsonl=json.dumps(row))).press("n")
    assert browser.texts(".headline .chosen") == ["43"] and browser.texts(".lit") == ["34"]
    assert browser.texts(".systems td.alarm") == ["1"]


def test_two_texts_of_one_name_are_told_apart(report, browser, tmp_path):
    paths = [tmp_path / "runs" / name / "out.txt" for name in ("a", "b")]
    for path in paths:
        path.parent.mkdir(parents=True)
        path.write_text("The Herons won.")
    browser.open(report(made_up.EXAMPLE, *paths, DRAFT, paths[0]))
    names = ["a/out.txt", "b/out.txt", "nba_draft.txt", "a/out.txt (2)", "Reference"]
    assert browser.texts(".systems label") == names


def test_the_language_model_reads_the_text_and_its_headline(report, browser, finding):
    given = finding(Statement("a dozen", line_of("Marcus Thornquist", "PTS"), value="12"))
    row = {"headline": "Just a dozen", "text": "The star managed a dozen."}
    browser.open(report(made_up.EXAMPLE, "--llm=reader", ours_jsonl=json.dumps(row)))
    assert given == ["reader"] and browser.texts(".claim.contradicted") == ["a dozen"] * 2


def test_a_long_build_shows_its_progress_and_a_short_one_does_not(d2t, tmp_path):
    (table := tmp_path / "table.csv").write_text(
        "Shop,Sales\n" + "".join(f"Shop {n},{n}\n" for n in range(40))
    )
    (texts := tmp_path / "texts.txt").write_text("It sold a lot.\n" * 40)
    arguments = ("report", table, texts, "--out", tmp_path / "page.html")
    lines = d2t(*arguments).stderr.splitlines()
    assert [x for x in lines if x.startswith("Checking")] == ["Checking: 16/40", "Checking: 40/40"]
    assert "Checking" not in d2t(*arguments, "--only=1-5").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([made_up.EXAMPLE, "--only=2", "--out=page.html"], "there is no game 2"),
        ([made_up.EXAMPLE, DRAFT, "--out", DRAFT], "exists, and is not a page"),
        ([made_up.EXAMPLE, "--rows=1", "--out=page.html"], "is for CSV files only"),
        ([made_up.EXAMPLE, DRAFT, "--texts=rows", "--out=page.html"], "is for a CSV file"),
    ],
)
def test_what_cannot_be_shown_is_refused(arguments, message, d2t, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = d2t("report", *arguments)
    assert result.exit_code == 2 and message in result.stderr
    assert not (tmp_path / "page.html").exists()
