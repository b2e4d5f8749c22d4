"""The OpenAPI and AsyncAPI files, written from each package's `schema.py`, and the page that tries the API."""
