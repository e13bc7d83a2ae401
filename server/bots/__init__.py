"""A bot turns one seat's view into a move."""

import os

# The arrays here are small, so more threads would only spin on cores that players need. numpy reads this at import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
