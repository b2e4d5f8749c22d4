"""Punto banco with the Dragon 7 and Panda side bets, and autobet."""
