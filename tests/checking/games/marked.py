"""Texts that carry their expected claims: "[34]" holds, "[9=8]" should be 8, "[28?]" is unknown."""

import re

import d2t_jax as d2t
from d2t_jax.api.checking import basis_of

_MARK = re.compile(r"\[([^]=?]+)(?:=([^]]*)|(\?))?]")


def assert_claims(game, marked):
    """Every marked claim is found, and no unmarked one is faulted."""
    text, expected, position = "", set(), 0
    for mark in _MARK.finditer(marked):
        text += marked[position : mark.start()]
        verdict = "unsupported" if mark[3] else "supported" if mark[2] is None else "contradicted"
        expected.add((len(text), mark[1], verdict, mark[2]))
        text, position = text + mark[1], mark.end()
    (claims,) = d2t.check([game], [text + marked[position:]])
    found = {(x.start, x.text, x.verdict, x.correct) for x in claims}
    assert expected - found == set(), found
    assert {claim for claim in found - expected if claim[2] != "supported"} == set()


def verdicts(game, text):
    """Returns the different verdicts of a text's claims."""
    (claims,) = d2t.check([game], [text])
    return {claim.verdict for claim in claims}


def fixed(game, text):
    basis = basis_of(game)
    return basis.fix(basis.check(text))
