"""The welcome, the list of tables, and the form for a new one."""
