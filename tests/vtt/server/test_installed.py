import shutil
import sys
import tomllib

import pytest

from tests.support.clients import Browser, files_of
from tests.support.server import ROOT, Server


@pytest.mark.slow
def test_the_wheels_layout_plays_outside_the_checkout(tmp_path):
    """Laid out from pyproject.toml, since a real build needs the network."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    for source, target in (
        {name: name for name in wheel["packages"]} | wheel["force-include"]
    ).items():
        shutil.copytree(ROOT / source, tmp_path / target)
    module, function = project["project"]["scripts"]["battlemat"].split(":")
    with Server(
        tmp_path, [sys.executable, "-c", f"import {module}; {module}.{function}()"]
    ) as server:
        browser = Browser(server)
        screen = browser.post("/tables", demo="")
        assert screen.url.path.startswith("/t/")
        assert {browser.get(address).status_code for address in files_of(screen.text)} == {200}
