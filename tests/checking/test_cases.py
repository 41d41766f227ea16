"""Made-up texts on which `d2t check` once vouched for a falsehood, or `--fix` damaged a truth."""

import json
from pathlib import Path

import pytest

from d2t_jax.checking import checker, fixing
from tests.made_up import EXAMPLE as GAME

CASES = Path(__file__).with_name("cases")
SHOP = GAME.with_name("shop_sales.csv")


def files(case, data="table.csv", text="text.md"):
    return CASES / case / data, CASES / case / text


def claims_of(result):
    return json.loads(result.stdout)["claims"]


@pytest.mark.parametrize(
    ("paths", "correct"),
    [
        (files("all-ignored"), "Cedar: 80, Elm: 95"),
        (files("average-compared-by-total"), "41 g to 55 g"),
        (files("average-trend-either-way"), "25 to 17"),
        (files("direction-of-wrong-series"), "290 to 430"),
        (files("every-year-ignored"), "2021"),
        (files("median-read-as-mean"), "120"),
        (files("negation-ignored"), "Dune"),
        (files("ratio-called-supported"), "2.5"),
        (files("wrong-runner-scores", "game.json", "false.txt"), "Zeke Ashgrove"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[1].parent.name,
)
def test_a_false_text_is_contradicted_with_the_right_value(paths, correct, d2t):
    result = d2t("check", *paths, "--format=jsonl")
    wrong = [claim for claim in claims_of(result) if claim["verdict"] == "contradicted"]
    assert result.exit_code == 1
    assert any(correct in claim["correct"] for claim in wrong)


@pytest.mark.parametrize(
    "paths",
    [
        files("busiest-unread"),
        files("halved-unread"),
        files("mixed-currency-total"),
        files("sign-and-negation-supported", "profit.csv", "loss.txt"),
        files("sign-and-negation-supported", "growth.csv", "fell.txt"),
        files("sign-and-negation-supported", GAME, "not.txt"),
    ],
    ids=lambda paths: f"{paths[1].parent.name}-{paths[1].stem}",
)
def test_a_false_text_fails_under_strict(paths, d2t):
    result = d2t("check", *paths, "--strict", "--format=jsonl")
    assert result.exit_code == 1
    assert any(claim["verdict"] != "supported" for claim in claims_of(result))


@pytest.mark.parametrize(
    "paths",
    [
        files("fix-corrupts-count"),
        files("fix-corrupts-difference"),
        files("fix-corrupts-group-mean"),
        files("fix-falsifies-true-text", GAME, "game.txt"),
        files("fix-falsifies-true-text", SHOP, "table.txt"),
        files("fix-rewrites-other-games", GAME, "draft.txt"),
        files("fix-rewrites-paragraphs-as-rows"),
        files("list-marker-contradicted"),
        files("orders-over-several-rows", "orders.csv", "draft.txt"),
        files("report-taken-for-row-texts", SHOP, "report.md"),
        files("true-share-contradicted"),
    ],
    ids=lambda paths: f"{paths[1].parent.name}-{paths[1].stem}",
)
def test_a_true_text_is_neither_changed_nor_contradicted(paths, d2t):
    result = d2t("check", *paths, "--fix")
    assert result.stdout_bytes == paths[1].read_bytes()
    assert " 0 contradicted" in result.stderr


@pytest.mark.parametrize(
    "paths",
    [
        files("fix-corrupts-difference"),
        files("fix-corrupts-group-mean"),
        files("fix-rewrites-paragraphs-as-rows"),
        files("list-marker-contradicted"),
        files("markdown-list-refused"),
        files("report-taken-for-row-texts", SHOP, "report.md"),
        files("true-share-contradicted"),
        files("wrong-runner-scores", "game.json", "true.txt"),
    ],
    ids=lambda paths: paths[1].parent.name,
)
def test_a_true_text_passes_under_strict(paths, d2t):
    assert d2t("check", *paths, "--strict").exit_code == 0


@pytest.mark.parametrize("name", ["list.md", "wrapped.txt"])
def test_a_list_or_wrapped_lines_are_one_text(name, d2t):
    result = d2t("check", *files("markdown-and-wrapped-text-refused", SHOP, name))
    assert result.exit_code == 0
    assert result.stdout.startswith("Read as one text about the whole table.")


@pytest.mark.parametrize(
    ("data", "name"), [(GAME, "spanish.txt"), (SHOP, "lorem.txt"), (GAME, "other_teams.txt")]
)
def test_a_text_of_which_nothing_is_confirmed_fails(data, name, d2t):
    result = d2t("check", *files("unread-text-passes", data, name))
    assert result.exit_code == 1
    assert "Nothing in this text was confirmed" in result.stdout


def test_a_text_about_another_meeting_is_not_rewritten(d2t):
    paths = files("unread-text-passes", GAME, "other_meeting.txt")
    result = d2t("check", *paths, "--fix")
    assert result.exit_code == 1
    assert result.stdout_bytes == paths[1].read_bytes()
    assert "likely about other data, so nothing was changed" in result.stderr


@pytest.mark.parametrize("name", ["n30.txt", "n100.txt", "drafts8.txt", "drafts16.txt"])
def test_fixing_judges_each_claim_a_few_times_at_most(name, d2t, monkeypatch):
    judged, judge = [], checker.judge

    def counting(statement, records):
        judged.append(statement)
        return judge(statement, records)

    monkeypatch.setattr(checker, "judge", counting)
    monkeypatch.setattr(fixing, "judge", counting)
    result = d2t("check", *files("fix-growth", GAME, name), "--fix", "--format=jsonl")
    assert len(judged) <= 3 * len(claims_of(result))
    assert result.exit_code == 1
