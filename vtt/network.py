"""The addresses at which other devices can reach this machine."""

from ipaddress import IPv4Address

import ifaddr

# Bridges and tunnels that a phone on the same Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "hyper-v", "virtual")


def lan_addresses() -> list[str]:
    """The likeliest first."""
    ranked = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_shared(IPv4Address(ip.ip))
    ]
    return [address for *_, address in sorted(ranked)]


def _is_shared(address: IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)
