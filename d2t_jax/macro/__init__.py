"""Data-to-text Generation with Macro Planning (Puduppully and Lapata, 2021), and its baselines.

`planner.py` has the paper's equations 1 to 6, and `nn/lstm/generator.py` has its generator.
`systems/` has a module for each system, which says what those networks read and write.
`recipe.py` trains any of the systems, and `model.py` runs one that is trained.
"""
