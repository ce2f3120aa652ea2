"""Template tags."""

from django.conf import settings
from django.template import Context, Library
from django.templatetags.static import static
from django.utils.safestring import SafeString

register = Library()


@register.simple_tag
def import_map() -> SafeString:
    return SafeString(settings.IMPORT_MAP)


@register.simple_tag(takes_context=True)
def icon_url(context: Context, name: str) -> str:
    """The rule set's own icons come before the common ones."""
    files = context["rule_files"]
    return static(f"{files.path if name in files.icons else ''}icons/{name}.svg")
