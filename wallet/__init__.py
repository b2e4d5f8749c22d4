"""Balances, rounds, the ledger and its audit: the only code that moves money."""
