"""Hosted tables: their timers, bots and saving, and who sits or watches at each."""
