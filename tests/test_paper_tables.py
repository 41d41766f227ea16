"""The tables of docs/results must follow from the stored outputs."""

import re

import numpy as np
import pytest
from click.testing import CliRunner
from paper_tables import PARTS, RESULTS, filled, main
from papers import OUTPUTS, as_markdown, bleu_counts, bleu_of, proedit, reports
from significance import paired_interval, with_margins

import d2t_jax as d2t
from d2t_jax.files import read_lines
from d2t_jax.inputs.splits import read_tables
from d2t_jax.metrics.bleu import bleu
from d2t_jax.metrics.summaries import relation_scores
from tests import made_up, made_up_tables


def test_the_bootstrap_is_paired_seeded_and_as_wide_as_theory_says():
    base = [float(n) for n in range(400)]
    assert paired_interval([x + 2 for x in base], base, resamples=50) == (2, 2, 2)
    noisy = [x + 2 + (-1) ** n for n, x in enumerate(base)]
    found = paired_interval(noisy, base, resamples=2000)
    assert found == pytest.approx((2, 2 - 1.96 / 20, 2 + 1.96 / 20), abs=0.01)
    assert found == paired_interval(noisy, base, resamples=2000)
    with pytest.raises(ValueError, match="400 scores against 1"):
        paired_interval(base, [1.0])


def test_a_margin_is_of_the_chosen_examples_alone():
    scores = np.array([0.0, 20.0] * 200 + [1000.0])
    assert with_margins(lambda at: [scores[at].mean()], range(400)) == ["10.0 ± 1.0"]


def test_bleu_from_each_texts_counts_is_the_corpus_score():
    games = [made_up.game(seed) for seed in range(4)]
    references = [game.summary for game in games]
    texts, tokenize = [*references[1:], references[0]], games[0].tokenize
    counts = bleu_counts(map(tokenize, texts), ([tokenize(x)] for x in references))
    assert 0 < bleu_of(counts) == pytest.approx(bleu(references, texts))


@pytest.mark.parametrize("seed", range(5))
def test_relation_figures_from_each_texts_counts_are_the_corpus_scores(seed):
    rng = np.random.default_rng(seed)
    gold, found = (
        [[(x, x % 3 > 0) for x in rng.integers(9, size=rng.integers(8))] for _ in range(12)]
        for _ in range(2)
    )
    figures = reports.relation_figures(reports.relation_counts(gold, found))
    assert figures == pytest.approx(list(relation_scores(gold, found).values()))


def test_a_proedit_row_has_the_figures_of_the_score_command(tmp_path):
    tables = read_tables(made_up_tables.write_totto(tmp_path), "valid")
    texts = [" ".join(table.references[0].split()[:-2]) for table in tables]
    expected = [f"{x:.1f}" for x in d2t.score(tables, texts).values()]
    assert [cell.split()[0] for cell in proedit.cells(tables, texts)[:4]] == expected[:4]


def test_a_row_that_was_not_run_ends_in_empty_cells():
    assert as_markdown(["a", "b"], [["x"]]) == "| a | b |\n| --- | --- |\n| x |  |"


def test_filling_an_empty_place_leaves_the_next_alone():
    rest = "<!-- end -->\nProse.\n<!-- b -->\nold\n<!-- end -->"
    assert filled(f"<!-- a -->\n{rest}", "a", "new\n") == f"<!-- a -->\nnew\n{rest}"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "at least one corpus"),
        (["--mlb", ".", "--only", "mlb-report"], "'mlb-report' is not one of"),
        (["--mlb", ".", "--only", "totto-gpt2"], "totto-gpt2 needs --totto"),
    ],
)
def test_a_command_that_would_rewrite_nothing_says_why(options, message):
    result = CliRunner().invoke(main, options)
    assert (result.exit_code, message in result.output) == (2, True)


def test_each_stored_output_has_its_run_and_a_line_for_every_test_example():
    sizes = {"rotowire": 728, "mlb": 200, "totto": 800}
    runs = {
        system["ours"]: sizes[name.split("-")[0]]
        for name, systems in PARTS.items()
        for system in systems.values()
        if "run" in system
    }
    found = {path.name.split(".")[0]: len(read_lines(path)) for path in OUTPUTS.glob("*.txt.gz")}
    assert found == runs


def test_the_page_has_every_table_and_every_run():
    page = "".join(path.read_text(encoding="utf-8") for path in RESULTS.glob("*.md"))
    tables = dict(re.findall(r"<!-- (\w+-\w+) -->\n(.*?)<!-- end -->", page, re.DOTALL))
    assert tables.keys() == PARTS.keys()
    for part, systems in PARTS.items():
        for name, system in systems.items():
            assert f"| {name} | " in tables[part]
            assert "run" not in system or f"| {name} | Ours: {system['run']} |" in tables[part]
