"""Plays all three games while things are killed, and then holds the casino to its own replies."""
