"""Teen Patti in a terminal, through the public API alone."""
