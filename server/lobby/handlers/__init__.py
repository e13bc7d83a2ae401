"""What is done about each command. `routes.py` says which goes where."""
