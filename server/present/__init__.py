"""Decides once what each viewer is shown and can do. It has no I/O and no toolkit: front ends draw its values."""
