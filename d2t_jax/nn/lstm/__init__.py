"""LSTM layers, and the generator that attends and copies."""
