"""One viewer at one table."""
