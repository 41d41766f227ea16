from hypothesis import example, given
from hypothesis import strategies as st

from d2t_jax.nn.vocabulary import FIRST_NUMBER, NUMBERS, UNKNOWN, Vocabulary
from d2t_jax.sports.basketball.verbalise import TAGS

VOCABULARY = Vocabulary.train(["<PTS> 12 Ashby scored points"] * 3, 200, ["<DAY>"])


@given(st.lists(st.text(st.characters(categories=["L", "M", "N", "P"]), min_size=1), max_size=4))
@example(["Žarko", "Dąbrowski-Nuñez", "李"])
def test_any_name_comes_back_as_it_went_in(words):
    ids = VOCABULARY.encode(" ".join(words))
    assert UNKNOWN not in ids
    assert VOCABULARY.decode(ids) == " ".join(words)


def test_numbers_tags_and_symbols_are_single_pieces():
    numbers = VOCABULARY.encode(" ".join(map(str, range(NUMBERS))))
    assert numbers == list(range(FIRST_NUMBER, FIRST_NUMBER + NUMBERS))
    assert VOCABULARY.encode("<DAY> <PTS>") == VOCABULARY.ids_matching("<[A-Z]+>")


def test_every_tag_of_the_papers_verbalisation_is_one_piece():
    vocabulary = Vocabulary.train([" 7 ".join(TAGS)], 200)
    assert "<3PT>" in TAGS
    assert [tag for tag in TAGS if len(vocabulary.encode(tag)) > 1] == []
