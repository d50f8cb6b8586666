"""Tells the home's network from another that hands out the same address, by its router."""

import json
from contextlib import suppress
from hashlib import sha256
from ipaddress import IPv4Interface
from pathlib import Path

import ifaddr
from getmac import getmac

from webui.storage.private_files import write_private

FORMAT = 1
_FILE = Path("phone", "network.json")


def routers_at(address: str) -> set[str]:
    """Digests of the hardware addresses at both ends of its subnet, where routers sit.

    They come from the system's own table of neighbours, so nothing is sent.
    """
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.ip == address)
    networks = [IPv4Interface((address, ip.network_prefix)).network for ip in ips]
    ends = [one[at] for one in networks if one.num_addresses > 2 for at in (1, -2)]
    # Left to itself, getmac picks a way that sends a packet even when told not to.
    if not getmac.initialize_method_cache("ip4", network_request=False):
        return set()
    found = (getmac.get_mac_address(ip=str(end), network_request=False) for end in ends)
    return {sha256(mac.encode()).hexdigest() for mac in found if mac}


def remember_network(address: str, data_folder: Path) -> None:
    stored = {"format": FORMAT, "routers": sorted(routers_at(address))}
    write_private(data_folder / _FILE, json.dumps(stored).encode())


def is_remembered_network(address: str, data_folder: Path) -> bool:
    """Not if its router is unknown: an adult can always let phones in."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads((data_folder / _FILE).read_bytes())
        return stored["format"] == FORMAT and not routers_at(address).isdisjoint(stored["routers"])
    return False
