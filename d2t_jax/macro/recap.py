"""Recaps worded by a copy LSTM, for the folders of kind "recap" that users have trained."""

from d2t_jax.macro.brief_tokens import story_tokens
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.lstm_writer import LstmWriter
from d2t_jax.sports.recaps import RecapModel


def trained_recap(writing: Writing) -> RecapModel:
    """Returns the model of recaps, with a trained generator in place of the templates."""
    return RecapModel(LstmWriter(writing, None, story_tokens))
