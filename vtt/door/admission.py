"""The one gate for making or importing a table."""

from django.http import HttpRequest

from vtt.rates import count_table


def check_may_found(request: HttpRequest, password: object = None) -> None:
    count_table(request)
