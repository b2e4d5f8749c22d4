from ipaddress import ip_network

import pytest

from casino import environment
from casino.addresses import client_address

PROXIES = [ip_network("10.0.0.0/24"), ip_network("::1")]


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("192.0.2.1", "198.51.100.9", "192.0.2.1"),
        ("10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.9, 10.0.0.3, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.9, unknown", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("::ffff:10.0.0.1", "192.0.2.1:4711", "192.0.2.1"),
        ("::1", "[2001:db8:1:2:3:4:5:6]:4711", "2001:db8:1:2::"),
        ("2001:db8:1:2:ffff::1", "", "2001:db8:1:2::"),
        ("::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_no_proxy_of_ours(peer, forwarded_for, client):
    assert client_address(peer, forwarded_for, PROXIES) == client


def test_unless_told_only_a_tls_proxy_on_this_machine_is_believed():
    assert environment.proxies("") == environment.proxies("http://casino.example") == []
    assert all(network.is_loopback for network in environment.proxies("https://casino.example"))
