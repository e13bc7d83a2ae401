"""The full-screen client: one Textual app for each connection."""
