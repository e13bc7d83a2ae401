"""The big display: it finds a table by itself, and shows the room how to join."""
