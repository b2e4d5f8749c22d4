"""Cards, the deck and seeded dealing. Nothing here knows Django."""
