"""A contract for import-linter, whose own wildcards cannot match part of a name."""

from importlinter import Contract, ContractCheck, output


class TestsAreNotImported(Contract):
    def check(self, graph, verbose):
        found = sorted(
            f"{importer} -> {module}"
            for module in graph.modules
            if module.rpartition(".")[2].startswith("test_")
            for importer in graph.find_modules_that_directly_import(module)
        )
        return ContractCheck(kept=not found, metadata={"found": found})

    def render_broken_contract(self, check):
        for line in check.metadata["found"]:
            output.print_error(line)
