"""The commands that back the server up and restore it."""
