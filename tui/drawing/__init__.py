"""Colours, a grid of cells, card faces, and the Line API widget that shows them."""
