"""Flags and wiring."""
