"""The seam between transports and front ends: a Terminal, and the limits and shutdown that transports share."""
