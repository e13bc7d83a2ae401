"""The screens away from a table: the welcome, the lobby and a held seat."""
