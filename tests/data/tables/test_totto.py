import gzip
import json

import pytest

from d2t_jax import InputError
from d2t_jax.data.tables import totto
from d2t_jax.inputs.reading import read
from tests.made_up_tables import cell, totto_record, write_jsonl


def test_a_record_becomes_a_table():
    record = totto_record(0)
    table = totto.parse_table(record)
    assert [[c.row, c.column] for c in table.cells] == record["highlighted_cells"]
    assert all(table.rows[c.row][c.column] == c.value for c in table.cells)
    assert table.cells[0].column_headers == ("Bridge",)
    assert (table.title, table.sections) == (record["table_page_title"], ("Bridges",))
    assert table.references == (record["sentence_annotations"][0]["final_sentence"],)
    assert table.overlap is True


def test_headers_follow_column_spans_and_ignore_row_spans():
    rows = [
        [{**cell("Bridge", True), "row_span": 2}, cell("Size", True, span=2)],
        [cell("Length", True), cell("Width", True)],
        [cell("Alder", True), cell("212"), cell("9")],
        [cell("closed", span=3)],
    ]
    table = totto.parse_table({"table": rows, "highlighted_cells": [[2, 2], [2, 1], [3, 0]]})
    assert [(c.column_headers, c.row_headers) for c in table.cells] == [
        (("Size",), ("Alder",)),
        (("Size", "Width"), ("Alder",)),
        (("Bridge", "Size", "Length", "Width", "Alder"), ()),
    ]
    assert (table.references, table.overlap) == ((), None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"highlighted_cells": [[1, 0], [3, 0]]}, r"highlighted_cells.1: \[3, 0\] is outside"),
        ({"highlighted_cells": [[1, 3]]}, "highlighted_cells.0: .* row 1 has 3 cells"),
        ({"highlighted_cells": [[-1, 0]]}, "highlighted_cells.0: .* outside"),
        ({"highlighted_cells": [[1]]}, "highlighted_cells.0.1: missing"),
        ({"table": [[{"is_header": True}]]}, "table.0.0.value: missing"),
        (
            {"highlighted_cells": [], "table_page_title": "", "table_section_title": ""},
            "highlighted_cells: empty",
        ),
    ],
)
def test_a_bad_record_is_named_by_its_line(change, message, tmp_path):
    bad = json.dumps({**totto_record(1), **change})
    (path := tmp_path / "t.jsonl").write_text(f"{json.dumps(totto_record(0))}\n\n{bad}\n")
    with pytest.raises(InputError, match=f"t.jsonl: line 3: field {message}"):
        read(path)


def test_a_cut_line_is_named(tmp_path):
    line = json.dumps(totto_record(0))
    (path := tmp_path / "t.jsonl").write_text(f"{line}\n{line[:-1]}\n{line}\n")
    with pytest.raises(InputError, match=r"not valid JSON .* starts on line 2"):
        read(path)


def test_the_layout_of_the_json_changes_nothing(tmp_path):
    records = [totto_record(seed) for seed in range(3)]
    expected = read(write_jsonl(tmp_path / "t.jsonl", records))
    for text in (json.dumps(records), "\r\n".join(json.dumps(r, indent=1) for r in records)):
        (path := tmp_path / "t.json.gz").write_bytes(gzip.compress(text.encode("utf-8-sig")))
        assert read(path) == expected
