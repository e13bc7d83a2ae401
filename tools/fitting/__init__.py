"""Fits `normal`'s weights. `make fit` runs it."""
