"""Who may make, import or join a table, and how often."""

from threading import Lock

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from combat.refusal import Refusal
from vtt.access.cookies import cookie_for, set_cookie
from vtt.access.origins import address_of, by_tunnel
from vtt.live.rates import Allowance

WRONG_GUESSES = 10
WAIT_MINUTES = 5
JOINS_PER_TABLE = 10  # an address may take this many seats for each table that it may make
_HOUR = 3600
_PROOF = "may_found"

_guessing = Lock()
_tables = Allowance("Too many tables have been made from this address.")
_joins = Allowance("Too many seats have been taken from this address.")


def check_may_found(request: HttpRequest, password: object = None) -> None:
    check_open_to(by_tunnel(request))
    check_password(request, password)
    count_table(request)


def is_open_to(tunnelled: bool) -> bool:
    """Anyone can find a tunnel, so only a password lets tables be made through it."""
    return not tunnelled or bool(settings.CREATE_PASSWORD)


def check_open_to(tunnelled: bool) -> None:
    if not is_open_to(tunnelled):
        raise Refusal(
            "forbidden",
            "Tables are made and imported on the host’s own computer, not by this link.",
        )


def password_needed(request: HttpRequest) -> bool:
    if not settings.CREATE_PASSWORD:
        return False
    return not (_is_page(request) and _is_right(request.COOKIES.get(cookie_for(_PROOF), "")))


def check_password(request: HttpRequest, password: object) -> None:
    """A browser that has given it once is not asked again, until the host changes it."""
    if not password_needed(request):
        return
    if not password or not isinstance(password, str):
        raise Refusal("forbidden", "This server asks for a password to make or import a table.")
    proof, guesser = _proof(password), f"guesses:{address_of(request)}"
    with _guessing:
        wrong = cache.get(guesser, 0)
        if wrong >= WRONG_GUESSES:
            raise Refusal("too_fast", f"Too many wrong passwords. Wait {WAIT_MINUTES} minutes.")
        if not _is_right(proof):
            cache.set(guesser, wrong + 1, WAIT_MINUTES * 60)
            raise Refusal("forbidden", "That is not this server's password.")
    if _is_page(request):
        set_cookie(request, cookie_for(_PROOF), proof)


def _is_page(request: HttpRequest) -> bool:
    """The API has no CSRF token, so no cookie counts there."""
    return not request.path.startswith("/api/")


def _proof(password: str) -> str:
    typed = password.encode(errors="surrogatepass")
    return salted_hmac(_PROOF, typed, algorithm="sha256").hexdigest()


def _is_right(proof: str) -> bool:
    return constant_time_compare(proof, _proof(settings.CREATE_PASSWORD))


def count_table(request: HttpRequest) -> None:
    hourly = settings.TABLES_PER_HOUR
    _tables.spend(address_of(request), hourly / _HOUR, hourly)


def count_join(request: HttpRequest) -> None:
    hourly = settings.TABLES_PER_HOUR * JOINS_PER_TABLE
    _joins.spend(address_of(request), hourly / _HOUR, hourly)
