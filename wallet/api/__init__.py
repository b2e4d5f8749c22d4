"""The endpoints that every game shares."""
