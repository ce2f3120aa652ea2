"""Rule sets that are installed for one server alone."""

import os

from tests.support.server import Server


class WithRuleSets(Server):
    """It finds whatever has been `install`ed when it starts."""

    def __init__(self, folder):
        super().__init__(folder)
        self.site = self.folder / "site"
        self.env["PYTHONPATH"] = os.pathsep.join(
            filter(None, [str(self.site), self.env.get("PYTHONPATH")])
        )
        self.env["PYTHONDONTWRITEBYTECODE"] = "1"

    def install(self, name, files):
        """`files` are those of the package `name`, whose rule set is its class `Name`."""
        about = {
            "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n",
            "entry_points.txt": f"[battlemat.rules]\n{name} = {name}:{name.title()}\n",
        }
        for folder, contents in ((name, files), (f"{name}-1.dist-info", about)):
            for file, text in contents.items():
                (path := self.site / folder / file).parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, "utf-8")
        return self
