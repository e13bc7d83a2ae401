"""The Presidents server. Every module is internal: the command, the SSH commands and the JSON are the interface."""
