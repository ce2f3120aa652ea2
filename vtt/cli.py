"""The `battlemat` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # Not setdefault: a value left over from another project would start that project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "vtt.settings"
    execute_from_command_line(sys.argv)
