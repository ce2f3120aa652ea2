"""The real server, with idle tables kept for seconds. It prints a line as each one is freed."""

import os
import weakref

import django

FREED = "A table left memory."
IDLE_SECONDS = 2


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "vtt.settings"
    django.setup()
    from vtt import cli
    from vtt.live import tables

    class LiveTable(tables.LiveTable):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            weakref.finalize(self, print, FREED, flush=True)

    tables.LiveTable, tables.IDLE_SECONDS = LiveTable, IDLE_SECONDS
    cli.main()


if __name__ == "__main__":
    main()
