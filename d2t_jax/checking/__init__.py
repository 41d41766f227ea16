"""Checks a text against its data, in two parts that never meet.

A *finder* turns words into `statements` and never sees a figure. It is the built-in `patterns` or a
language model (`llm`). The `judge` evaluates each statement on the `records` of a game or a table,
and never sees the text. `checker` joins the two.
"""
