"""Trains the bots' networks by self-play. `make fit` runs it."""

# This sets numpy to one thread, before anything here imports it.
import server.bots  # noqa: F401
