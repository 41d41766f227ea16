import gzip
import json

import pytest

from d2t_jax import InputError, files, read
from d2t_jax.data import json_records
from d2t_jax.data.json_records import DEEPEST, records
from d2t_jax.inputs import opening


def test_a_huge_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.json").open("w") as file:
        file.truncate(files.LARGEST_FILE + 1)  # It takes no room.
    with pytest.raises(InputError, match="holds over 32,000 MB, the limit"):
        read(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A,B\n" + "x,y\n" * 10**6, "holds over 3 MB"),
        ("A,B" + "\n" * 2 * 10**6, "over 1,500,000 lines"),
        ('{"table": "' + "x" * 3 * 10**6, "over 2 MB, the limit for one record"),
        ("[" + " " * 3 * 10**6, "over 2 MB"),
    ],
    ids=range(4),
)
def test_limits_count_what_is_unpacked(text, message, tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "LARGEST_CSV", 3 * 10**6)
    monkeypatch.setattr(files, "MOST_LINES", 1_500_000)
    monkeypatch.setattr(json_records, "LARGEST_RECORD", 2 * 10**6)
    (path := tmp_path / "packed.gz").write_bytes(gzip.compress(text.encode(), 1))
    with pytest.raises(InputError, match=message):
        read(path)


@pytest.mark.parametrize("inner", ["1", '{"a": 1}'])
def test_nesting_is_refused_just_past_the_limit(inner):
    def nested(levels):
        levels -= inner != "1"
        return '{"a":' * levels + inner + "}" * levels

    assert next(records([nested(DEEPEST)], "f")).value == json.loads(nested(DEEPEST))
    with pytest.raises(InputError, match="nested too deeply: the limit is 100"):
        next(records([nested(DEEPEST + 1)], "f"))


def test_a_slip_of_syntax_is_refused_without_reading_on():
    pieces = iter(['[{"a": 1,, "b": "far from the end of this piece"}', "more"])
    with pytest.raises(InputError, match="line 1, column 10"):
        list(records(pieces, "f"))
    assert list(pieces) == ["more"]
