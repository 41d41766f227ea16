"""The systems beside ProEdit in the paper's Table 2: Pointer-Generator and PlanGen.

The table's third baseline, a T5 tuned on the references, is `systems.plain`.
"""
