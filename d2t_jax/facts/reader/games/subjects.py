"""Whom each word of a text is about: the subject of its clause, with pronouns resolved."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.game import Entity, Game, Player, Team
from d2t_jax.facts.reader.games.words import Words

_LINK = "and|but|as|while|whereas|when|before|after|although|though|because|since|that|where|until"
_ENABLES = "helped|help|helping|allowed|allowing|saw"
# What stands before a new subject, as in "[, while the visiting ]Foxes".
_OPENS = re.compile(
    rf"(?:^|[,;:]|--| (?:{_LINK}|{_ENABLES})) (?:the )?(?:(?:host|visiting|home) )?$"
)
_JOINED = re.compile(r"@p (?:\( [^()]* \) )?(?:, and|,|and|&) (?:(?!while|but|as )[a-z]+ ){0,2}$")
_RELATES = "behind|than|for|alongside|against|without|joining|matching|replacing|over|off|to|on"
_ACTS_ON = r"\w+ed|struck out|dr[oi]v\w+ in|home|hit|got|sent|up|retiring|walking|scoring"
_ACTS_ON += "|brought in|\\w+ed in|greeting|fanning|facing|chasing|took"
_MODIFIER = "(?!(?:and|but|as|while|by|when|before|after|from) )[a-z]+ "
# What stands before an object, as in "homered [off rookie ]Quill".
_OBJECT = re.compile(rf" (?:{_RELATES}|past|like|of|as|{_ACTS_ON}) (?:{_MODIFIER}){{0,2}}$")
_DID = r"\w+ed|had|was|is|has|hit|went|led|shot|put|took|struck|drove|gave"
_VERB = re.compile(rf"@[px] (?:\( [^()]* \) )?(?:then |also )?(?:{_DID}) ")  # "Quill also had"
_RESUMES = re.compile(r"@p (?:\( \d+ [a-z]|(?:\( [^()]* \) )?(?:, )?(?:who|whose) )")
_ASIDE = re.compile(
    r"@p (?:\( [a-z ]+ \) )?(?:out|sidelined|resting|sitting|injured|on the bench) "
)
_MISSING = re.compile(r" missing (?:both )?(?:@p (?:,|and) )*$")
_JOB = (
    r"guard|forward|center|\w*man|rookie|veteran|reserve|starter|star|captain|youngster|hander"
    "|lefty|righty|ace|closer|reliever|catcher|shortstop|\\w*fielder|slugger|hitter"
)
# As in "The [veteran guard added ]...", where the words describe a player who was named before.
_ROLE = re.compile(
    rf"(?:(?!@p|{_LINK})\S+ ){{0,4}}?(?:{_JOB}) (?:also |then )?(?:{_DID}|came|held|made|threw) "
)
_OPPONENT = re.compile(r" (?:off|over|against|facing) (?:the @t 's? )?$")
_STRANGER = re.compile(r"@x (?:'s \d|, who |did )")
_OWN = re.compile(r"^ (?:(?:it|this|that) \w+ (?:\w+ )?|\w+ )?$")
_LEADING = re.compile(r" (?:\w+ing|in|after|despite|with|on|off|back|for) [^@]* , (?:\w+ ){0,2}@p ")


class Subjects:
    """Follows a text through its sentences. A subject outlasts its own only through a pronoun."""

    def __init__(self, game: Game, first: Entity | None = None) -> None:
        self._game = game
        # The last players that were subjects.
        self.players: list[Entity] = [first] if isinstance(first, Player) else []
        self._group: list[Entity] = []  # The last that were subjects together.
        self.named: frozenset[str] = frozenset()  # The labels of all who have been named.
        self.recent: list[Entity] = []  # The last few who were named.
        self.team = first if isinstance(first, Team) else None

    def of(self, sentence: Words) -> list[Sequence[Entity]]:
        """Returns the subjects at each word of the next sentence."""
        current: list[Entity] = []
        if leading := _LEADING.match(sentence.text):  # "Making his first start, Quill ..."
            current = sentence.entities(0, leading.end())
        found: list[Sequence[Entity]] = []
        for word, at in zip(sentence.words, sentence.positions, strict=True):
            before, rest = sentence.text[max(0, at - 80) : at], sentence.text[at : at + 80]
            last = sentence.entities(max(0, at - 80), at)[-1:]
            current = self._next(word.text, word.entity, before, rest, current, last)
            if current and isinstance(current[0], Player):
                self.players = current
                self._group = current if len(current) > 1 else self._group
            elif current and isinstance(current[0], Team):
                self.team = current[0]
            found.append(current)
        self.recent = [*self.recent, *sentence.entities()][-6:]
        self.named |= {entity.label for entity in sentence.entities()}
        return found

    def _next(
        self,
        word: str,
        entity: Entity | None,
        before: str,
        rest: str,
        current: list[Entity],
        last: list[Entity],
    ) -> list[Entity]:
        about_players = bool(current) and isinstance(current[0], Player)
        if isinstance(entity, Player):
            is_joined = _JOINED.search(before) and last[-1:] == current[-1:]
            # In "a walk to Ames, Birch singled", a comma alone makes no list.
            is_joined = is_joined and not (before.endswith("@p , ") and _VERB.match(rest))
            if about_players and (is_joined or before.endswith(" he and ")):
                return [*current, entity] if entity not in current else current
            return current if _is_passed_over(before, rest, about_players) else [entity]
        if entity and about_players and _ROLE.match(rest):  # As in "The Herons' starter had".
            return current
        if entity:
            acts = re.match(r"@t (?:\( [^()]* \) )?(?:, who|, which|\w+ing) ", rest)
            first = not current and not re.search(r" (?:\w+ed|led|beat) (?:the )?$", before)
            acts = acts or re.match(r"@t (?:(?:beat|defeat) (?:the )?@t|(?:held|had) an?) ", rest)
            return [entity] if first or acts or _OPENS.search(before) else current
        if (
            word == "he"
            or (word == "him" and not current)
            or (word == "his" and (current or _OWN.search(before)))
        ):
            return current if about_players and len(current) == 1 else self.players[-1:]
        if word == "they" and len(current) < 2:
            own = current[0] if current else self.team
            return [self._game.team(own)] if own else []
        if word in ("former", "latter") and before.endswith(" the ") and self._group:
            return current if "@" in rest[:20] else [self._group[0 if word == "former" else -1]]
        opens = word in ("@x", "the", "their", "both") and _OPENS.search(before)
        if opens or (_STRANGER.match(rest) and not before.endswith(" the ")):
            return self._described(rest, current)
        return current

    def _described(self, rest: str, current: list[Entity]) -> list[Entity]:
        """Returns whom a clause is about when it opens with no name from the game."""
        if rest.startswith("@x") and (
            _VERB.match(rest) or _STRANGER.match(rest) or rest.startswith("@x and @p")
        ):
            self.players, self._group, self.recent = [], [], []  # A pronoun now means the stranger.
            return []
        if rest.startswith("the @x") and _VERB.match(rest, 4):
            return []
        if re.match(r"the (?:visitors|(?:visiting|road|away) (?:team|side|squad|club)) ", rest):
            return [self._game.visitors] if self._game.sides_known else []
        if re.match(r"the (?:hosts|home (?:team|side|squad|club)) ", rest):
            return [self._game.home] if self._game.sides_known else []
        if side := re.match(r"the (?:(winners|victors)|losers) ", rest):
            return [] if self._game.is_drawn else [self._game.teams[0 if side[1] else 1]]
        if rest.startswith("both teams "):
            return [self._game.home, self._game.visitors]
        if count := re.match(r"the ([2-5]) (?:combined|accounted) ", rest):
            last: dict[str, Entity] = {x.label: x for x in self.recent if isinstance(x, Player)}
            return [*last.values()][-int(count[1]) :] * (len(last) >= int(count[1]))
        if re.match(r"the (?:duo|pair|trio|tandem|2) (?!of |teams )", rest):
            return self._group
        if re.match(r"the (?:team|bench|starters|reserves) |their ", rest):
            own = current[0] if current else self.team
            return [self._game.team(own)] if own and len(current) < 2 else current
        if current or not rest.startswith("the ") or not _ROLE.match(rest, 4):
            return current
        named = [x for x in self.recent[-1:] if isinstance(x, Player)]
        return self.players[-1:] or [*named]


def _is_passed_over(before: str, rest: str, about_players: bool) -> bool:
    """Returns whether a player is named only as an object, an owner or an absentee."""
    if _ASIDE.match(rest) or _MISSING.search(before) or before.endswith(" if "):
        return True
    if _RESUMES.match(rest) or _VERB.match(rest):
        return False
    owns = rest.startswith("@p '") and not (
        _OPENS.search(before) or re.search(" (?:by|on) $", before)
    )
    return bool(_OPPONENT.search(before) or (about_players and (owns or _OBJECT.search(before))))
