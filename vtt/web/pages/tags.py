"""Template tags."""

from django.conf import settings
from django.template import Library
from django.utils.safestring import SafeString

register = Library()


@register.simple_tag
def import_map() -> SafeString:
    return SafeString(settings.IMPORT_MAP)
