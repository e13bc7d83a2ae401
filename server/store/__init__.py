"""SQLite: profiles, bans, finished rounds, and each table's checkpoint and journal."""
