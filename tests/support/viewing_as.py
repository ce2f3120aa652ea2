"""Looking at a table through a player's seat."""

from tests.support.clients import Socket

PAGES = ("", "/view", "/tokens", "/sheet", "/settings", "/invite", "/scenes")


def socket_as(seat, other):
    return Socket(seat.server, f"{seat.table}?as={other}", seat.headers)
