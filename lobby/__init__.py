"""The site that players see: the front door, the lobby and their history."""
