"""Seed pairs: commitment, reveal and verification."""
