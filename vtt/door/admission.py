"""The one gate for making or importing a table."""

from threading import Lock

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from combat.refusal import Refusal
from vtt.door.address import address_of
from vtt.door.cookies import cookie_for, set_cookie
from vtt.rates import count_table

WRONG_GUESSES = 10
WAIT_MINUTES = 5
_PROOF = "may_found"

_guessing = Lock()


def check_may_found(request: HttpRequest, password: object = None) -> None:
    check_password(request, password)
    count_table(request)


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
