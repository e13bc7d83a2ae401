"""Runs a Textual app on a Terminal, in a process that it shares: the driver, the keyboard and the colours."""
