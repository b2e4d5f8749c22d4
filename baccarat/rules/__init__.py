"""The rules of Baccarat, as pure functions over frozen values."""
