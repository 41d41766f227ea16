"""The tables of docs/results must follow from the stored outputs."""

import re

import pytest
from click.testing import CliRunner
from papers import OUTPUTS, as_markdown, proedit, with_margins
from papers.pages import PARTS, RESULTS, filled, main
from run import COMMANDS
from run import main as run

import d2t_jax as d2t
from d2t_jax.files import read_lines
from d2t_jax.inputs.splits import read_tables
from d2t_jax.metrics.tally import means
from tests import made_up_tables


def test_a_margin_is_half_of_the_interval():
    assert with_margins(means({"x": [0.0, 20.0] * 200}), ["x"]) == ["10.0 ± 1.0"]


def test_every_benchmark_is_a_command_of_the_entry_point():
    folder = OUTPUTS.parent
    with_main = {
        ".".join(path.relative_to(folder).with_suffix("").parts)
        for path in folder.glob("*/*.py")
        if "\ndef main(" in path.read_text(encoding="utf-8")
    }
    assert with_main == set(COMMANDS.values())
    assert "--rotowire" in CliRunner().invoke(run, ["paper-tables", "--help"]).output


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
