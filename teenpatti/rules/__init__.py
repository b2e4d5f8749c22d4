"""The rules of Teen Patti, as pure functions over frozen values."""
