"""Chooses each paragraph of a report from what the generator offers."""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain, islice

from d2t_jax.corpora.game import Game
from d2t_jax.facts.checking import Checked
from d2t_jax.plans.gold import ParagraphPlan, Plan
from d2t_jax.sports.basketball import slots, style, support
from d2t_jax.sports.basketball.brief import Brief, History, news
from d2t_jax.sports.basketball.cells import Cell
from d2t_jax.sports.basketball.checking import RULES
from d2t_jax.sports.basketball.plain import plain_sentence
from d2t_jax.sports.basketball.polish import polished
from d2t_jax.sports.basketball.topics import topics
from d2t_jax.sports.sport import Drafting, Report, Request

# Few training paragraphs name more entities, so a longer one is written in parts.
_MOST_ENTITIES = 3
# The opening gets a sentence more, and so does a paragraph about teams with fewer cells than this.
_THIN, _MOST_TRIES = 4, 3
_Ask = tuple[Brief, int]  # With how many facts to tell.


class Draft:
    """One report in the making. Its methods yield a request and are sent its beam."""

    def __init__(self, game: Game, guarded: bool) -> None:
        self._game, self._guarded = game, guarded
        self._history, self._checked = History(), Checked(game, RULES)
        self._written: list[tuple[Brief, list[str]]] = []
        self.report = Report([], [])

    def write(self, plan: Plan) -> Drafting:
        """A paragraph plan with no facts left to tell gets no text."""
        for labels in plan:
            self.report.paragraphs.append([])
            if not labels:
                continue
            opens, known = self._brief(labels).opens_report, len(self._history.told)
            yield from self._part(labels)
            if not self.report.paragraphs[-1]:
                continue
            last = self._written[-1][0]
            thin = opens or len(self._history.told) - known < _THIN
            if self._guarded and thin and not last.players:
                yield from self._first_sound(islice(_by_topic(self._brief(last.plan)), _MOST_TRIES))
        return self.report

    def _brief(self, labels: ParagraphPlan) -> Brief:
        return Brief(game=self._game, plan=labels, history=self._history)

    def _part(self, labels: ParagraphPlan) -> Generator[Request, list[str], None]:
        """Takes the best sound text; failing that asks for less, then for half the entities."""
        brief = self._brief(labels)
        # Human reports give a reason for an absence, which no box score holds.
        if len(labels) <= _MOST_ENTITIES and all(player.played for player in brief.players):
            wanted = brief.worth_telling()
            counts = [wanted, -(-wanted * 2 // 3), wanted // 2, 2 * brief.opens_report]
            asks = [(brief, facts) for facts in filter(None, dict.fromkeys(counts))]
            narrower = () if brief.players or brief.opens_report else _by_topic(brief)
            if (yield from self._first_sound(chain(asks[:1], narrower, asks[1:]))):
                return
        if len(labels) == 1 or (brief.opens_report and not brief.players):
            if plain := plain_sentence(brief):
                self._keep(plain, brief)
                self.report.plain.append(len(self.report.paragraphs) - 1)
        else:
            middle = (len(labels) + 1) // 2
            yield from self._part(labels[:middle])
            yield from self._part(labels[middle:])

    def _first_sound(self, asks: Iterable[_Ask]) -> Generator[Request, list[str], bool]:
        """Asks for each brief with its count of facts, until a text may be kept."""
        # Nearly every human opening has a day, so the generator is given one that can be taken out.
        with_day = not self._history.last_plan and (self._guarded or self._game.date is not None)
        for brief, facts in asks:
            source = brief.source(facts=facts, with_day=with_day)
            if not self._guarded:
                self._keep((yield Request(source))[0].split(), brief)
                return True
            beam = yield Request(source, frozenset(style.words_to_avoid(brief, self._written)))
            offers = [style.without_unknowns(text, self._game).split() for text in beam]
            if brief.players:
                offers.sort(key=lambda tokens: -_headlines(support.told(tokens, brief)))
            for tokens in offers:
                if _suits(tokens, brief) and self._keep(tokens, brief, only_sound=True):
                    return True
        return False

    def _worded(self, tokens: list[str], brief: Brief) -> list[str]:
        if self._guarded:
            continues = bool(self.report.paragraphs[-1])
            tokens = polished(tokens, brief, self._written, continues=continues)
        return slots.fill(tokens, brief)

    def _keep(self, tokens: list[str], brief: Brief, *, only_sound: bool = False) -> bool:
        words = self._worded(tokens, brief)
        if self._guarded:
            checked = self._checked.then(" ".join(words))
            if only_sound and not checked.is_sound:
                return False
            self._checked = checked
        self._written.append((brief, tokens))
        self.report.paragraphs[-1] += words
        self._history = self._history.after(brief.plan, tokens, support.told(tokens, brief))
        return True


def _suits(tokens: list[str], brief: Brief) -> bool:
    if set(slots.named(tokens, brief)) != set(brief.plan):
        return False
    told = support.told(tokens, brief)
    return (
        set(told) >= brief.essentials()
        and len(set(map(news, told))) == len(told) > 0
        and style.reads_well(tokens, brief)
        and support.is_supported(tokens, brief)
    )


def _headlines(told: list[Cell]) -> int:
    """How many are double figures in rebounds or assists, which a reader would miss."""
    return sum(cell.field in ("REB", "AST") and cell.values[0] >= 10 for cell in told)


def _by_topic(brief: Brief) -> Iterator[_Ask]:
    return ((topic, len({*map(news, topic.cells)})) for topic in topics(brief))
