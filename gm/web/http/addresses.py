"""This machine's addresses that a phone might reach, found without sending a packet."""

import ipaddress

import ifaddr

EVERYWHERE = ("0.0.0.0", "::", "")

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale", "zt")
_VIRTUAL_ON_WINDOWS = ("virtual", "vmware", "hyper-v", "vpn")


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
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (address := ipaddress.ip_address(ip.ip)).is_loopback:
                home = ip.ip.startswith("192.168.")
                ranked.append((address.is_link_local, virtual, not address.is_private, not home, ip.ip))
    return list(dict.fromkeys(entry[-1] for entry in sorted(ranked)))


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
