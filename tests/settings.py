"""The real settings, on a folder of their own so that no test touches a user's tables."""

import os
import tempfile

from tests.support.server import clean_environment

for _name in os.environ.keys() - clean_environment().keys():
    del os.environ[_name]
_folder = tempfile.TemporaryDirectory(prefix="battlemat-", ignore_cleanup_errors=True)
os.environ["VTT_DATA_DIR"] = _folder.name

from vtt.settings import *  # noqa: E402, F403
from vtt.settings import DATA_DIR, DATABASES  # noqa: E402

# On disk, since the workers' threads each open their own connection.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
