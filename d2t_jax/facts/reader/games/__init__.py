"""Reads what a text says about a game of any sport, a sentence at a time.

`words`, `subjects` and `scope` put a sentence in plain form, and say whom and which game each part
is about. The finders then turn its words into `statements`, by the sport's vocabulary and without
looking at a figure. `judging` compares those with the facts, and tries `guesses` before it
marks one.
"""

import copy
from collections.abc import Iterator, Sequence

from d2t_jax.corpora.game import Entity, Player, Team
from d2t_jax.facts.claims import Claim
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_brief import Context
from d2t_jax.facts.game_facts import NAME, GameFacts
from d2t_jax.facts.reader.findings import Findings
from d2t_jax.facts.reader.games import beyond, comparisons, counts, idioms, outcome, pairs, plays
from d2t_jax.facts.reader.games.judging import SentenceJudge
from d2t_jax.facts.reader.games.sentence import Finder, GameSentence
from d2t_jax.facts.reader.games.subjects import Subjects
from d2t_jax.facts.reader.games.words import Words, read_words

# Where two finders read the same words, the earlier one's statement is judged first.
_FINDERS: Sequence[Finder] = (
    *(outcome.setting, outcome.weekday, outcome.date, outcome.scoreline, idioms.idioms),
    *(pairs.all_attempts, pairs.attempts, pairs.scores, comparisons.margin, comparisons.level),
    *(
        counts.respectively,
        counts.share,
        counts.percentage,
        counts.did,
        counts.with_noun,
        counts.bare,
    ),
    *(plays.plays, plays.running_scores),
    *(comparisons.leader, comparisons.placed, comparisons.follower),
    *(
        comparisons.outdid,
        comparisons.contest,
        comparisons.advantage,
        comparisons.more_than,
        comparisons.ahead,
    ),
    *(outcome.winner, outcome.result_noun, outcome.side, outcome.city, outcome.absence),
    *(outcome.team_then_player, outcome.player_then_team, outcome.opponent),
    *(beyond.outside_name, beyond.next_game, beyond.other_number, beyond.other_matters),
)
WHOSE = "whose figures these are"  # What a wrong name is about, if its line fits someone else.
_OPENING = 3  # Within so many sentences, a text may still come to its result.
_MOST_NAMES = 6  # In a sentence whose names are second-guessed.


def read_game(text: str, facts: GameFacts, context: Context | None = None) -> Findings:
    """Returns the claims of a text about a game, with the facts that it tells."""
    subject, expected = context or Context()
    claims, told, loose, leftovers = list[Claim](), list[Fact](), [], list[str]()
    sentences: list[Words] = []
    subjects = Subjects(facts.game, subject)

    def is_opening() -> bool:
        is_early = len(sentences) < _OPENING and "result" not in (x.measure for x in told)
        return not claims or (is_early and all(x.verdict == "supported" for x in claims))

    def judged(words: Words) -> tuple[GameSentence, SentenceJudge, Subjects]:
        after = copy.copy(subjects)
        sentence = GameSentence(
            facts.game, facts.vocabulary, text, words, after, is_first=is_opening()
        )
        judge = SentenceJudge(facts, sentence, told, expected)
        for statement in (statement for finder in _FINDERS for statement in finder(sentence)):
            judge.judge(statement)
        return sentence, judge, after

    for words in read_words(facts.game, text):
        sentence, judge, after = judged(words)
        own = judge.claims
        # Where a line is right for someone else, the mistake is the name, not every number.
        for index, other in _suspects(sentence, own):
            swapped = [*words.words]
            swapped[index] = swapped[index]._replace(entity=other)
            second = judged(Words(swapped))[1].claims
            if 3 * _faults(second) < _faults(own) - 1:
                own = _blame_name(second, text, words, index, other)
                break
        subjects = after
        claims += sorted(own, key=lambda claim: claim.start)
        told += [x.fact for x in sorted(judge.told, key=lambda x: x.position)]
        told += [x for entity in words.entities() if (x := facts.get(NAME, entity))]
        loose += [x.fact for x in judge.told if x.is_loose]
        leftovers += _leftovers(sentence, judge)
        sentences.append(words)
    return Findings(claims, told, loose, leftovers, sentences)


def _leftovers(sentence: GameSentence, judge: SentenceJudge) -> Iterator[str]:
    """Yields the words that nothing checks, and the names to which no told fact belongs."""
    game, words, neutral = sentence.game, sentence.words, sentence.vocabulary.neutral
    owners = [
        game.entities[label]
        for x in sorted(judge.told, key=lambda x: x.position)
        for label in x.fact.subjects
        if x.fact.measure != "team"  # To say whose player he is tells nothing of him.
    ]
    vivid = {words.index(x.start()) for x in sentence.all("{vivid}")}
    for index, (word, position) in enumerate(zip(words.words, words.positions, strict=True)):
        if word.entity:
            acts = isinstance(word.entity, Team) and word.entity in sentence.subjects(position)
            is_known = word.entity in owners or (
                acts and owners and owners[0].home == word.entity.home
            )
        elif word.text == "he":
            is_known = any(isinstance(x, Player) for x in sentence.subjects(position))
        else:
            is_known = word.text in neutral and index not in judge.doubted
        if not (is_known or index in judge.explained) or index in vivid:
            yield sentence.written((position, position + 1))


def _faults(claims: Sequence[Claim]) -> int:
    return sum(claim.verdict == "contradicted" for claim in claims)


def _suspects(sentence: GameSentence, claims: Sequence[Claim]) -> Iterator[tuple[int, Entity]]:
    """Yields each name that has several wrong figures, with someone else whose they could be."""
    wrong = [claim for claim in claims if claim.verdict == "contradicted"]
    named = [(index, x.entity) for index, x in enumerate(sentence.words.words) if x.entity]
    if len(wrong) < 2 or len(named) > _MOST_NAMES:
        return
    for index, entity in reversed(named):
        own = {x.start for x in wrong if any(cell.entity == entity.label for cell in x.cells)}
        position = sentence.words.positions[index]
        if len(own) < 2 or entity not in sentence.subjects(position):
            continue
        if not isinstance(entity, Player):
            yield index, sentence.game.opponent(entity)
        elif position == 1 or sentence.before(position, r"[,;]|and|while|but|as|by"):
            said = {word.text for word in sentence.words.words if word.start in own}
            for player in sentence.game.players:
                fitting = said.intersection(map(str, player.stats.values()))
                # A few small numbers fit someone by chance.
                if player is not entity and len(fitting) + sum(len(x) > 1 for x in fitting) > 2:
                    yield index, player


def _blame_name(
    claims: Sequence[Claim], text: str, words: Words, index: int, other: Entity
) -> list[Claim]:
    word = words.words[index]
    cells = (x for claim in claims for x in claim.cells if x.entity == other.label)
    blamed = Claim(
        start=word.start,
        end=word.end,
        text=text[word.start : word.end],
        verdict="contradicted",
        about=WHOSE,
        cells=tuple(dict.fromkeys(cells)),
        correct=other.name,
    )
    return [*(x for x in claims if not x.start <= word.start < x.end), blamed]
