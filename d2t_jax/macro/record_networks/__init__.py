"""The baselines that read a box score as a table of records: WS-2017, ENT and RBF-2020.

They share the table's arrays and a decoder that copies. Each has its own encoder and attention.
"""
