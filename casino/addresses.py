"""Who is calling, as far as a limit can tell."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

SUBSCRIBER_BITS = 64  # An IPv6 subscriber may use any address of a /64.


def client_address(peer: str, forwarded_for: str, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """Each proxy adds to the right of the header, so what lies left of the first stranger is the client's to invent."""
    address = _read(peer) or IPv4Address(0)
    for hop in reversed(forwarded_for.split(",")):
        if not (any(address in network for network in proxies) and (named := _read(hop.strip()))):
            break
        address = named
    if isinstance(address, IPv6Address):
        address = IPv6Network((int(address), SUBSCRIBER_BITS), strict=False).network_address
    return str(address)


def _read(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the client's port."""
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address
