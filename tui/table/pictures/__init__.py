"""A picture for each of the presenter's values."""
