"""The browser's page: it knows a guest by their cookie, draws their presenter as HTML, and takes their taps."""
