"""One beam search and one sampler for every network, and their constraints."""
