"""Partners, their currencies, players, keys and tokens, and the base of every game config."""
