"""Where the pictures go."""
