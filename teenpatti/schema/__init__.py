"""Teen Patti in the OpenAPI and AsyncAPI files."""

from teenpatti.schema.endpoints import ENDPOINTS, ROUND_EXAMPLE, ROUND_FIELDS
from teenpatti.schema.messages import SOCKETS

__all__ = ["ENDPOINTS", "ROUND_EXAMPLE", "ROUND_FIELDS", "SOCKETS"]
