"""The endpoints that every game shares, in the OpenAPI file."""

from wallet.schema import partner, player, protection

ENDPOINTS = [*player.ENDPOINTS, *protection.ENDPOINTS, *partner.ENDPOINTS]
