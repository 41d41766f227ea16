import json

from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.data.json_records import records

VALUES = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(st.lists(VALUES), st.sampled_from([None, 1]), st.integers(1, 9))
def test_it_does_not_matter_where_the_pieces_break(values, indent, size):
    text = json.dumps(values, indent=indent)
    pieces = (text[start : start + size] for start in range(0, len(text), size))
    assert [record.value for record in records(pieces, "file")] == values
