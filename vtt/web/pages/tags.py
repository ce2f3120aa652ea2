"""Template tags."""

import posixpath
import re
from functools import cache

from django.conf import settings
from django.template import Context, Library
from django.templatetags.static import static
from django.utils.safestring import SafeString

register = Library()
_IMPORT = re.compile(r'^(?:import|export)\b[^;"(=]*"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def import_map() -> SafeString:
    return SafeString(settings.IMPORT_MAP)


@register.simple_tag(takes_context=True)
def icon_url(context: Context, name: str) -> str:
    """The rule set's own icons come before the common ones."""
    files = context["rule_files"]
    return static(f"{files.path if name in files.icons else ''}icons/{name}.svg")


@register.filter
@cache
def imported_by(module: str) -> tuple[str, ...]:
    """All that a script needs, so that a page fetches it at once and not layer by layer."""
    found = [module]
    for name in found:
        for relative in _IMPORT.findall((settings.ASSETS / "static" / name).read_text("utf-8")):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if other not in found:
                found.append(other)
    return tuple(found[1:])
