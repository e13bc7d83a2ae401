"""The table for a phone: large cards, and buttons that keep their places."""
