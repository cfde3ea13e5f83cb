"""This machine's addresses that a phone might reach, found without sending a packet."""

import ipaddress
import socket

import psutil

EVERYWHERE = ("0.0.0.0", "::", "")

_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
    "zt",
)
_VIRTUAL_ON_WINDOWS = ("virtual", "vmware", "hyper-v", "vpn")
# What a computer calls itself on an iPhone's hotspot that has only IPv6. Nothing else can reach it.
_PRIVATE_TO_THIS_MACHINE = ipaddress.ip_network("192.0.0.0/29")


def is_loopback(host: str) -> bool:
    name = host.strip("[]").lower().rstrip(".")
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def candidates(bound_to: str) -> list[str]:
    """Likeliest first: a home network before a VPN or a virtual machine's bridge."""
    if bound_to not in EVERYWHERE:
        return [] if is_loopback(bound_to) else [bound_to]
    ranked, states = [], psutil.net_if_stats()
    for adapter, found in psutil.net_if_addrs().items():
        # Windows keeps the address of an unplugged adapter.
        if adapter in states and not states[adapter].isup:
            continue
        name = adapter.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
        for text in (entry.address for entry in found if entry.family == socket.AF_INET):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address in _PRIVATE_TO_THIS_MACHINE):
                # A computer is first only on a network that it made, mostly for virtual machines.
                own, home = text.endswith(".1"), text.startswith("192.168.")
                ranked.append((address.is_link_local, virtual, own, not address.is_private, not home, text))
    return list(dict.fromkeys(entry[-1] for entry in sorted(ranked)))


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
