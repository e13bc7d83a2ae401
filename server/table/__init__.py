"""One table's evening, pure: a command and the time go in, and events come out."""
