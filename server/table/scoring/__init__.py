"""What the rounds add up to: a match's points, the awards and the recap."""
