"""The public functions, which pick the reader, the sport and the model."""
