"""Cards, rules, one round and the exchange. No I/O, clock or randomness."""
