"""SSH: the host key, identity, and a Terminal for each channel."""
