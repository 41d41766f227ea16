import pytest

from d2t_jax.facts import grammar


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("movie", "movies"),
        ("calorie", "calories"),
        ("city", "cities"),
        ("save", "saves"),
        ("person", "people"),
        ("species", "species"),
        ("weather station", "weather stations"),
        ("RBI", "RBIs"),
    ],
)
def test_a_noun_has_its_singular_and_plural(one, many):
    assert grammar.plural(one) == many
    assert grammar.singular(many) == one


def test_only_the_head_of_a_label_becomes_singular():
    assert grammar.singular("units sold") == "unit sold"
    assert grammar.singular("goals against") == "goal against"


def test_the_dictionary_tells_nouns_from_other_words():
    assert grammar.word_classes("calories") == {"NOUN"}
    assert grammar.word_classes("violent") == {"ADJ"}
    assert not grammar.word_classes("coderre")
