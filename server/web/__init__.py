"""The browser transport: it serves the page, knows a guest by their cookie, and makes a Terminal of each tab."""
