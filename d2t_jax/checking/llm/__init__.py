"""A language model as the finder. It reads the words, and code validates all that it says.

`client` talks to the model, `prompt` says what is asked, and `answers` parses what comes back.
`validation` then tests each statement against its sentence, and `coverage` marks what is left.
"""

from d2t_jax.checking.llm.finder import model_finders

__all__ = ["model_finders"]
