"""ProEdit (Kim and Lee, 2022): a pretrained model is tuned to describe a table in two parts.

`systems` has the kinds of target that the paper trains on, and `recipe` runs them in order.
`describers` has the ways of decoding, and `baselines` has the other systems of the paper's Table 2.
"""
