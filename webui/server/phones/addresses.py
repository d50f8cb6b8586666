"""Where a phone can reach this computer. Found by listing interfaces; nothing is sent anywhere."""

import re
from collections.abc import Iterable
from http import HTTPStatus
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from webui.words.i18n import _
from webui.words.problems import Problem

#: Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|veth|virbr|lxc|lxd|cni|tun|tap|utun|wg|zt|ppp|ipsec)"
    r"|docker|podman|vbox|vmnet|vmware|virtual|hyper-v|vpn|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)
#: What routers hand out, the likeliest first.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


def lan_addresses() -> list[str]:
    return likeliest_first(ifaddr.get_adapters())


def no_network() -> Problem:
    message = _("This computer is on no network. Join the same Wi-Fi as the phone.")
    return Problem("no_network", message, HTTPStatus.CONFLICT)


def likeliest_first(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    ranked = []
    for adapter in adapters:
        virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            # An adapter without a network gives itself a link-local address.
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                outside = [address not in network for network in _HOME_NETWORKS]
                ranked.append((virtual, outside, str(address)))
    return list(dict.fromkeys(address for *_rank, address in sorted(ranked)))
