"""The overview, addresses, the keyboard, a phone and a print."""

import json

import pytest

from tests import made_up

PHONE = (375, 667)
TEXTS = [
    "The Herons beat the Foxes 118-107. Marcus Thornquist had 34 points.",
    "Marcus Thornquist had 34 points and nine rebounds.",
    "",
    "Marcus Thornquist had 34 points and nine rebounds. Luka Perišić had 29 points and 6 assists.",
]
NUMBERS = "#overview tbody td:first-child"
TICKED = 'shown(".systems input").map((x) => x.checked)'
FOCUSED = "document.activeElement.textContent"


@pytest.fixture(scope="module")
def season(report):
    games = json.dumps([made_up.example_record()] * len(TEXTS))
    return report(games_json=games, ours_txt="".join(f"{text}\n" for text in TEXTS))


def test_many_games_open_on_an_overview_with_the_worst_first(season, browser):
    browser.open(season)
    assert browser.texts(".record") == []
    assert browser.texts(NUMBERS) == ["4", "3", "2", "1"]
    assert browser.texts("#overview tbody td:nth-child(3)") == ["2", "0", "1", "0"]


def test_the_order_survives_a_reload_and_back(season, browser):
    browser.open(season).click("#overview button", "No.")
    assert browser.texts(NUMBERS) == ["1", "2", "3", "4"]
    browser.reload()
    browser.click("#overview a")
    browser.click(".claim", "34")
    browser.reload()
    browser.click("#next")
    assert browser.texts("h1")[0].startswith("2. ")
    browser.click("#all")
    assert browser.texts(NUMBERS) == ["1", "2", "3", "4"]
    for _ in range(5):
        browser.back()
    assert browser.texts(NUMBERS) == ["4", "3", "2", "1"]


def test_the_ticked_texts_survive_a_choice_a_reload_and_the_next_game(season, browser):
    browser.open(season, "#record=4").click("label", "Reference")
    browser.click(".claim", "nine")
    assert browser.run("location.hash").endswith("&texts=1,2")
    browser.reload()
    assert browser.run(TICKED) == [True, True] and len(browser.texts("article")) == 2
    browser.click("label", "ours.txt")
    browser.click("#next")
    browser.reload()
    assert browser.texts("h1")[0].startswith("3. ") and browser.run(TICKED) == [False, True]
    browser.click("label", "Reference")
    browser.click(".sheets th", "Otis Vane")
    browser.reload()
    assert browser.texts("article") == [] and browser.texts(".chosen") == ["Otis Vane"]


def test_a_text_with_nothing_confirmed_is_not_among_the_best(report, browser):
    right, wrong = "Marcus Thornquist had 34 points.", " He had nine rebounds."
    texts = ["", right + wrong, "Lorem ipsum.", right + wrong, right + wrong * 2]
    games = json.dumps([made_up.example_record()] * len(texts))
    page = report(games_json=games, ours_txt="\n".join(texts))
    browser.open(page)
    assert browser.texts(NUMBERS) == ["5", "3", "1", "2", "4"]
    assert browser.texts("#overview small.alarm") == ["nothing confirmed", "empty text"]
    for heading in ("contradicted", "unsupported", "unread", "repeated"):
        browser.open(page, f"#sort={heading}&order=ascending")
        assert set(browser.texts(NUMBERS)[:2]).isdisjoint("13")


def test_a_game_and_a_claim_survive_a_reload_and_back(season, browser):
    browser.open(season).click("#overview a")
    browser.click(".claim", "nine")
    browser.click("td.disputed", "8")
    browser.click(".claim", "6")
    browser.reload()
    assert browser.texts("h1")[0].startswith("4. ") and browser.texts(".chosen") == ["6"]
    browser.back()
    assert browser.texts("td.chosen") == ["8"]
    browser.back()
    assert (browser.texts(".chosen"), browser.texts(".lit")) == (["nine"], ["8"])
    browser.back()
    assert browser.texts(".chosen, #overview") == []
    browser.back()
    assert browser.texts("h1") == ["4 games"]
    assert browser.run("document.activeElement.hash") == "#record=4&text=1"


def test_an_address_shows_a_text_that_is_not_ticked(season, browser):
    browser.open(season, "#record=2&text=2&claim=1")
    assert browser.texts(".current h2")[0].startswith("Reference")
    assert browser.is_in_view(".current .chosen")
    browser.click(".claim", "nine")
    assert browser.run(TICKED) == [True, True]


def test_an_address_of_nothing_opens_the_overview(season, browser):
    assert browser.open(season, "#record=99&sort=x").texts(NUMBERS) == ["4", "3", "2", "1"]


def test_an_empty_text_is_said_to_be_so(season, browser):
    assert browser.open(season).texts("#overview small.alarm") == ["empty text"]
    browser.open(season, "#record=3").press("n")
    assert browser.texts("article p") == ["This text is empty."]
    assert sorted(browser.texts("td.left-out")) == ["107", "118", "34"]


def test_the_keyboard_reaches_games_faults_and_cells(season, browser):
    browser.open(season).press(*["Tab"] * 10, "Enter", "n")
    assert browser.texts(".chosen") == ["nine"] == [browser.run(FOCUSED)]
    browser.press("n", "p", "Tab")
    assert browser.texts(".paragraph.chosen .plan") == ["Luka Perišić"]
    browser.press("p", "Enter")
    assert browser.texts("td.chosen") == ["8"] == [browser.run(FOCUSED)]
    browser.press("ArrowLeft")
    assert browser.texts(".claim.lit") == ["34"]
    browser.press("ArrowDown", "Escape")
    assert browser.run(FOCUSED) == "14" and browser.texts(".chosen, .lit") == []


def test_a_phone_shows_a_claim_its_cell_and_the_right_value_together(draft, browser):
    browser.open(draft, size=PHONE)
    assert browser.is_in_view("#key")
    for claim in ("Saturday", "nine"):
        browser.click(".claim", claim)
        assert all(map(browser.is_in_view, (".claim.chosen", ".lit", "#detail ins")))
    browser.click("td.told", "118")
    assert all(map(browser.is_in_view, ("td.chosen", ".claim.lit")))
    assert browser.run("document.documentElement.scrollWidth") == PHONE[0]


def test_a_phone_shows_the_overview_s_whole_width(season, browser):
    assert browser.open(season, size=PHONE).is_in_view("[data-sort=read]")


def test_a_print_has_every_fault_with_its_correction(draft, browser):
    browser.open(draft).as_printed()
    assert browser.texts(".faults .contradicted") == browser.texts(".claim.contradicted")
    assert browser.texts(".faults ins")[:2] == ["Correct: Friday", "Correct: 8"]
    assert len(browser.texts(".faults li")) == len(browser.texts(".claim:not(.supported)"))
    assert browser.run('all("main *").every((x) => getComputedStyle(x).overflowY == "visible")')


def test_a_print_marks_the_chosen_claim_without_relying_on_colour(draft, browser):
    browser.open(draft).click(".claim", "nine")
    browser.run("document.activeElement.blur()")
    browser.as_printed()
    outlined = """shown(".claim, .faults li, .sheets td")
        .filter((x) => getComputedStyle(x).outlineStyle == "solid")
        .map((x) => (x.querySelector(".contradicted") ?? x).textContent)"""
    assert browser.run(outlined) == ["nine", "nine", "8"]
    assert browser.texts("#detail p")[0].startswith("Contradicted “nine”")


def test_a_print_of_the_overview_has_the_faults_of_every_game(season, browser):
    browser.open(season).as_printed()
    assert browser.texts(".faults .contradicted") == ["nine", "nine", "6"]
    assert browser.texts(".faults ins") == ["Correct: 8"] * 3
    browser.open(season, "#record=2").as_printed()
    assert browser.texts(".faults .contradicted") == ["nine"]


@pytest.mark.slow
def test_a_thousand_games(report, browser):
    texts = [TEXTS[0]] * 1000
    texts[776] = TEXTS[1]
    games = json.dumps([made_up.example_record()] * len(texts))
    browser.open(report(games_json=games, ours_txt="\n".join(texts)))
    assert len(browser.texts(NUMBERS)) == len(texts)
    browser.click("#overview a")
    browser.press("n")
    browser.reload()
    assert browser.texts("h1")[0].startswith("777. ") and browser.texts(".lit") == ["8"]
