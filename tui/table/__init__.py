"""The table: one module for each region of the screen, and one for what the keys do."""
