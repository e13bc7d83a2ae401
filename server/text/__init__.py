"""Ways in without the full screen: the one-shot commands, plain mode and the JSON API."""
