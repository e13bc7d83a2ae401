"""What happens to the people at a table: going away and coming back, hosting, and a change of seat or name."""
