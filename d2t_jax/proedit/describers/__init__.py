"""The ways of getting one description from a network's beam. Each module has one of them."""

from d2t_jax.proedit.beams import PretrainedBeams
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.describers.describer import Describer
from d2t_jax.proedit.describers.drafted import Drafted
from d2t_jax.proedit.describers.guarded import Guarded
from d2t_jax.proedit.describers.paper import Likeliest, Longest
from d2t_jax.proedit.describers.phrased import Phrasebook, Phrased


def describer_of(
    beams: PretrainedBeams, decoding: Decoding, known: Phrasebook | None = None
) -> Describer:
    """Returns the describer that a model's settings ask for. It adds its phrases to `known`."""
    whole: Describer
    if decoding.guard:
        whole = Guarded(beams, checks_outcomes=decoding.drafting is not None)
    elif decoding.longest:
        whole = Longest(beams)
    else:
        whole = Likeliest(beams)
    if decoding.drafting:
        whole = Drafted(beams, decoding.drafting, others=whole)
    if decoding.phrasing:
        return Phrased(beams, decoding.phrasing, whole, Phrasebook() if known is None else known)
    return whole
