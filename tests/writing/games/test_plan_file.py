import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax import InputError
from d2t_jax.sports.basketball.files.rotowire import parse_game
from d2t_jax.writing.games.plan_file import as_jsonl, as_text, read_plans
from tests import made_up

ODD_NAMES = parse_game(
    made_up.renamed(
        made_up.example_record(),
        Dario_Quill='Dario "Ink"; Quill',
        Emeka_Stroud="#1 Stroud, Sr.",
        Otis_Vane="Felix Narrow",
    )
)
_PARAGRAPHS = st.lists(st.sampled_from(sorted(ODD_NAMES.entities)), max_size=4, unique=True)
_PLANS = st.lists(_PARAGRAPHS.map(tuple), min_size=1, max_size=5).filter(any).map(tuple)


@given(st.lists(_PLANS, min_size=1, max_size=3))
def test_both_forms_read_back(tmp_path_factory, plans):
    games, path = [ODD_NAMES] * len(plans), tmp_path_factory.getbasetemp() / "plans"
    for text in (as_text(games, plans), as_jsonl(plans)):
        path.write_text(text, encoding="utf-8")
        assert read_plans(path, games) == plans


@pytest.mark.parametrize(
    "text",
    [
        "Herons; Foxes\nLuka Perišić\n",
        "\ufeff# Game 1\r\n\r\n herons ;FOXES;\r\n\r\nluka perisic\r\n\r\n",
        "# Game 1\nHerons; Foxes\n# Dario Quill\nLuka Perišić",
        "Port Avalon Herons, Granite Falls\n\nPerišić",
        "Herons\tFoxes\n;;\nLuka Perišić;;\n",
        '[{"plan": [["Herons", "Foxes"], ["Luka Perišić"]]}]',
        '{\n "text": "ignored",\n "plan": [["Herons", "Foxes"], ["Luka Perisic"]]\n}',
    ],
)
def test_plans_as_people_type_them(text, game, tmp_path):
    (path := tmp_path / "plan.txt").write_bytes(text.encode())
    assert read_plans(path, [game]) == [(("Herons", "Foxes"), ("Luka Perišić",))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Herons\nTeo Marangos", "plan 1, line 2: 'Teo Marangos' .*Did you mean 'Teo Marangoz'"),
        ('{"plan": [["Herons"], ["Nobody"]]}', "plan 1: field plan, paragraph 2: 'Nobody' is not"),
        ('{"plan": ["Herons"]}', "plan 1: field plan.0: should be a valid list"),
        ('{"text": "x"}', "plan 1: field plan: missing"),
        ('{"plan": []}', "plan 1: field plan: has 0 names"),
        ("Herons\n" * 201, "plan 1: has 201 names"),
        ("# Game 1\nHerons\n# Game 2\nFoxes", "holds 2 plans for 1 games"),
    ],
    ids=range(7),
)
def test_a_bad_plan_is_named(text, message, game, tmp_path):
    (path := tmp_path / "plan.txt").write_text(text)
    with pytest.raises(InputError, match=f"plan.txt: {message}"):
        read_plans(path, [game])


def test_an_ambiguous_surname_is_refused(record, tmp_path):
    game = parse_game(made_up.renamed(record, Felix_Narrow="Felix Quill"))
    (path := tmp_path / "plan.txt").write_text("Quill")
    with pytest.raises(InputError, match="could be Dario Quill or Felix Quill"):
        read_plans(path, [game])
