"""Each menu, form and page, made from the kinds in `dialogs.py`."""
