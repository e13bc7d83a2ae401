"""The big display: it finds a table by itself, shows the room its game in large letters, and says how to join."""
