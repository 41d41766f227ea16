"""What both papers share: networks, beam search, training, devices and weights on disk."""
