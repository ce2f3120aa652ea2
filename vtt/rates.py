"""How often a seat or an address may do things."""

from django.http import HttpRequest


def count_table(request: HttpRequest) -> None:
    return
