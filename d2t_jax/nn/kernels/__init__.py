"""Matrix products for CPUs, with weights that are laid out once instead of at every product."""
