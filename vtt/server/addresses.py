"""The addresses at which other devices reach this server."""

import re
from ipaddress import IPv4Address

import ifaddr
from django.core.exceptions import ImproperlyConfigured

# Bridges and tunnels that a phone on the same Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "hyper-v", "virtual")
_ORIGIN = re.compile(r"(https://(?:[a-z0-9.-]+|\[[0-9a-f:]+\]))(?::443|(:\d{1,5}))?/?")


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


def public_origin(typed: str) -> str:
    """Spelt as browsers spell it in `Origin`. Empty for a server that is not public."""
    if not typed:
        return ""
    if found := _ORIGIN.fullmatch(typed.strip().lower()):
        return "".join(found.groups(""))
    raise ImproperlyConfigured(
        "VTT_PUBLIC_URL is https:// and a name, with a port if needed and no path, "
        "such as https://mat.example.org."
    )
