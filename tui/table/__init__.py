"""The table: one screen, with a widget for each region."""
