"""A bot turns one seat's view into a move."""
