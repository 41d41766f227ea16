import json

import pytest

import d2t_jax
from d2t_jax.nn.search.beam import Search
from d2t_jax.proedit.decoding import Decoding, Guard
from d2t_jax.proedit.encoding import SYMBOLS, TableEncoding
from d2t_jax.proedit.model import TableModel, save_model
from tests import made_up, made_up_tables, tiny_models
from tests.made_up_tables import BRIDGES_CSV


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Untrained, so that its one token never ends a text and the guard lists the cells."""
    network = tiny_models.network("t5", layers=1).extended(SYMBOLS)
    search = Search(beam_size=2, min_length=1, max_length=1)
    decoding = Decoding(search=search, guard=Guard(beam_size=2))
    folder = tmp_path_factory.mktemp("tables") / "model"
    save_model(folder, TableModel(network, TableEncoding(input_length=20), decoding, {}))
    return folder


def test_chosen_rows_and_columns_of_a_csv(d2t, model, tmp_path):
    (path := tmp_path / "t.csv").write_text('Name,"Span, m",Town\nA,1,X\nDąbek,2,Y\nC,3,Z\n')
    options = ("--rows", "2-3", "--columns", 'name, "Span, m"', "--title", "Bridges")
    result = d2t("generate", path, "--model", model, *options)
    assert result.stdout == "Bridges: Name Dąbek; Span, m 2.\nBridges: Name C; Span, m 3.\n"
    assert "2 of 2 tables were cut to the model's input length of 20" in result.stderr
    assert "2 of 2 texts only list their cells" in result.stderr


def test_jsonl_lists_the_cells_covered_and_missed(d2t, model):
    guarded, unguarded = (
        json.loads(d2t("generate", BRIDGES_CSV, "--model", model, "--rows=1", *more).stdout)
        for more in (["--format=jsonl"], ["--format=jsonl", "--unguarded"])
    )
    assert [cell["headers"] for cell in guarded["covered"]][:2] == [["Bridge"], ["River"]]
    assert (guarded["missed"], guarded["plain"], unguarded["plain"]) == ([], True, False)
    assert unguarded["missed"]
    assert unguarded["text_cut"]


def test_a_hidden_reference_file_gives_the_same_line_for_each_table(d2t, model, tmp_path):
    records = [made_up_tables.totto_record(seed) for seed in range(20)]
    dev = made_up_tables.write_jsonl(tmp_path / "dev.jsonl", records)
    hidden = [{k: v for k, v in r.items() if k != "sentence_annotations"} for r in records]
    test = made_up_tables.write_jsonl(tmp_path / "test.jsonl", hidden)
    found, expected = (d2t("generate", p, "--model", model, "--format=lines") for p in (test, dev))
    assert (found.stdout, len(found.stdout.splitlines())) == (expected.stdout, 20)
    assert "Writing: 16/20" in found.stderr


def test_a_stopped_run_keeps_what_it_wrote(d2t, model, tmp_path, monkeypatch):
    (path := tmp_path / "t.csv").write_text("N\n" + "".join(f"{n}\n" for n in range(20)))
    generate = TableModel.generate

    def stopping(self, tables, **options):
        if tables[0].cells[0].value != "0":
            raise KeyboardInterrupt
        return generate(self, tables, **options)

    monkeypatch.setattr(TableModel, "generate", stopping)
    result = d2t("generate", path, "--model", model)
    assert result.exit_code != 0
    assert result.stdout.splitlines() == [f"N {n}." for n in range(16)]


def test_the_model_must_suit_the_input(d2t, model, game, tmp_path):
    (games := tmp_path / "game.json").write_text(json.dumps(made_up.example_record()))
    for arguments, message in [
        (("generate", BRIDGES_CSV, "--model=rotowire"), "games, not tables"),
        (("generate", BRIDGES_CSV, "--model", model, "--plans=x"), "--plans is for games"),
        (("generate", games, "--model", model), "describes tables"),
        (("plan", games, "--model", model), "describes tables"),
    ]:
        result = d2t(*arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr
    with pytest.raises(d2t_jax.InputError, match="not games"):
        d2t_jax.load(model).generate([game])
    with pytest.raises(d2t_jax.InputError, match="not tables"):
        d2t_jax.load("rotowire").generate(d2t_jax.read(BRIDGES_CSV))
