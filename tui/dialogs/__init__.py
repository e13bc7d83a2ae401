"""Menus, forms and pages. Each is a modal screen that lies over the live game."""
