"""Playing from a wallet that the partner keeps. It wraps the path of a bet: a debit before, and a credit after."""
