"""Who is connected and which tables exist. Routes commands, runs the clocks and publishes."""
