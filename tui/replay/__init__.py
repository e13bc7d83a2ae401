"""A finished round, played again on the felt with every hand face up."""
