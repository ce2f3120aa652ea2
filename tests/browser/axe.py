"""What axe finds on a page."""

from tests.support.server import ROOT

AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"


def serious_faults(screen):
    page = screen.page
    screen.expect(".htmx-request").to_have_count(0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    # Text that is still fading in has less contrast than it will.
    found = page.evaluate(
        """async () => {
            for (const each of document.getAnimations())
                if (each.effect.getComputedTiming().endTime < 2000) each.finish();
            return (await axe.run({resultTypes: ['violations'], preload: false})).violations;
        }"""
    )
    serious = (fault for fault in found if fault["impact"] in ("serious", "critical"))
    return {
        f"{fault['id']}: {node['target']} {node['failureSummary']}"
        for fault in serious
        for node in fault["nodes"]
    }
