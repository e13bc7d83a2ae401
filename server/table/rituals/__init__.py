"""The party, one module for each ritual. Each names its own timeouts, so that none can stall a table."""
