"""Wiring: settings, URLs, the ASGI and Celery apps, and the commands that start them."""
