"""Every sentence that describes the game, shared by all the ways of playing."""
