"""Teen Patti, for two to six players at a table."""
