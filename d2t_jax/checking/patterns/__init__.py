"""The built-in finders, one for games and one for tables. They need no model.

Both cut a sentence into clauses and a clause into phrases, and both keep one rule: a clause gives
statements only if each of its phrases is either used by one of them or known to be harmless.
Any other clause is `unread`.
"""


class UnreadError(Exception):
    """A clause cannot be read whole. The message, if any, holds the words that stopped it."""


def unread_because(words: str) -> str:
    """Returns what a mark says of a clause that could not be read."""
    return f'not read, because of "{words}"' if words else "the check could not read this"
