import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.checking.passages import passages_of

PIECES = [
    "Dune",
    "sold",
    "510",
    ".",
    " ",
    " ",
    "\n",
    "\n\n",
    "**",
    "_",
    "# ",
    "- ",
    "1. ",
    "|",
    "`",
]
PIECES += ["[", "](x)", "&amp;", "\\*", "<b>", "\r\n", "> ", "é"]


@pytest.mark.parametrize(
    ("source", "sentences"),
    [
        (
            "# Sales\n1. Dune sold **510**.\n2. Elm did not.",
            ["Sales", "Dune sold 510.", "Elm did not."],
        ),
        ("Dune sold\n510 units. Dr. Elm\nagreed.", ["Dune sold 510 units.", "Dr. Elm agreed."]),
        ("It fell to **-7.1** on [Jan. 5](a.html?n=9).", ["It fell to -7.1 on Jan. 5."]),
        ("| Shop | Sales |\n|---|---|\n| Dune | 510 |", ["Dune: 510 Sales"]),
        ("<b>Dune</b> sold 510.", ["<b>Dune</b> sold 510."]),
    ],
)
def test_markup_is_no_part_of_a_sentence(source, sentences):
    assert [passage.text for passage in passages_of(source)] == sentences


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_each_digit_of_a_sentence_is_at_its_offset(source):
    for passage in passages_of(source):
        for character, offset in zip(passage.text, passage.offsets, strict=True):
            if character.isdigit() and passage.kind != "cell":
                assert source[offset] == character
