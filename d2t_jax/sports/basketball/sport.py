"""What basketball contributes."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.game import Game, Team
from d2t_jax.corpora.rotowire import PLAYER_STATS, TEAM_STATS
from d2t_jax.plans import gold
from d2t_jax.plans.gold import Judge, Paragraph, ParagraphPlan, Plan, Sentence
from d2t_jax.plans.mentions import Mention
from d2t_jax.sports.basketball.brief import SLOT_PATTERN, SLOTS, Brief, History
from d2t_jax.sports.basketball.candidates import candidates
from d2t_jax.sports.basketball.checking import RULES
from d2t_jax.sports.basketball.draft import Draft
from d2t_jax.sports.basketball.pairs import pairs
from d2t_jax.sports.basketball.sheets import sheets
from d2t_jax.sports.basketball.template import template
from d2t_jax.sports.basketball.verbalise import TAGS, verbalise
from d2t_jax.sports.counting import count_in
from d2t_jax.sports.sport import Drafting, Sport, Value

_SHOT_TYPE = re.compile(r"three (?:- )?(?:point|pt|pointers?)\b", re.IGNORECASE)


class Basketball(Sport[Game]):
    name, tags, slots, rules = "basketball", TAGS, SLOT_PATTERN, RULES
    # Split, "3Pt" would start with a number, which a brief must hold before it is written.
    symbols = (*SLOTS, "3Pt", "3PT")
    relation_types = (
        *(f"PLAYER-{column}" for column in (*PLAYER_STATS, "PF")),
        *(f"TEAM-{column}" for column in TEAM_STATS),
    )
    candidates = staticmethod(candidates)
    pairs = staticmethod(pairs)
    sheets = staticmethod(sheets)
    template = staticmethod(template)

    def paragraphs(
        self,
        games: Sequence[Game],
        texts: Sequence[str],
        judge: Judge,
        *,
        join_nameless: bool = False,
    ) -> list[list[Paragraph]]:
        """The corpus has no paragraphs, so every text's are rebuilt (section 5)."""
        aligned = map(gold.align, games, texts)
        rebuilt = (gold.rebuilt_paragraphs(x, join_nameless=join_nameless) for x in aligned)
        return [[Paragraph(gold.named_in(found), found) for found in text] for text in rebuilt]

    def notable_events(self, game: Game) -> list[str]:
        return []

    def verbalise(self, game: Game, plan: ParagraphPlan, *, for_planner: bool) -> str:
        return " ".join(verbalise(game, game.entities[x], for_planner=for_planner) for x in plan)

    def unit(self, game: Game, label: str) -> str:
        brief = Brief(game=game, plan=(label,), history=History())
        return " ".join(brief.entity_words(brief.entities[0]))

    def draft(self, game: Game, plan: Plan, *, guarded: bool) -> Drafting:
        return Draft(game, guarded).write(plan)

    def values(self, tokens: Sequence[str]) -> list[Value]:
        return [
            Value(at, at + 1, count)
            for at, token in enumerate(tokens)
            if (count := count_in(token)) and not _SHOT_TYPE.match(" ".join(tokens[at : at + 3]))
        ]

    def true_types(
        self, game: Game, sentence: Sentence, about: ParagraphPlan, mention: Mention, value: Value
    ) -> set[str]:
        entity = game.entities[mention.label]
        kind = "TEAM" if isinstance(entity, Team) else "PLAYER"
        return {f"{kind}-{c}" for c, cell in entity.stats.items() if str(cell) == value.meaning}
