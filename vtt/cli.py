"""The `battlemat` command, which is also `manage.py`."""

import io
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # Not setdefault: a value left over from another project would start that project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "vtt.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, output is in a code page that cannot spell every name or folder.
        sys.stdout.reconfigure(errors="replace")
    execute_from_command_line(sys.argv)
