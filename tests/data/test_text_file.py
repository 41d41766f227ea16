import json

import pytest

from d2t_jax import InputError, score
from d2t_jax.data.text_file import LONGEST_TEXT, read_written

TEXTS = ["The Herons won.", "Nenê scored 4."]


def texts_in(text, tmp_path, count=2):
    (path := tmp_path / "texts").write_bytes(text.encode())
    return [row.text.strip() for row in read_written(path, count, "game", "games.json")]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + "\r\n".join(TEXTS),
        "\n" + "\n\n".join(TEXTS) + "\n \n",
        "\n\n---\n\n".join(TEXTS),
        json.dumps(TEXTS, indent=1),
        json.dumps([{"text": text} for text in TEXTS]),
        "\n".join(json.dumps({"text": text}, indent=1) for text in TEXTS),
    ],
)
def test_texts_as_people_save_them(text, tmp_path):
    assert texts_in(text, tmp_path) == TEXTS


def test_an_empty_text_keeps_its_place(tmp_path):
    assert texts_in("a\n\nb\n", tmp_path, 3) == ["a", "", "b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\na\nb", "has 3 lines for the 2 games"),
        ("a\n---\nb\n---\nc", "has 3 texts for the 2 games"),
        ('["a"]', "has 1 texts for the 2 games"),
        ("a\n" + "b" * (LONGEST_TEXT + 1), "text 2: has 100,001 characters"),
    ],
    ids=range(4),
)
def test_refusals(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        texts_in(text, tmp_path)


def test_outputs_in_place_of_their_texts_are_refused(game):
    with pytest.raises(InputError, match="predictions: holds a dict"):
        score([game], [{"text": "a"}])
