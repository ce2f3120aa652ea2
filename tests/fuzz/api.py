"""Run Schemathesis on the API, as the GM of a demo of each rule set: `python -m tests.fuzz.api`."""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from tempfile import TemporaryDirectory

from combat.rules import installed
from tests.support.clients import Seat, done, request
from tests.support.server import ROOT, Server
from tests.vtt.archive.campaigns import furnished

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
HANG_SECONDS = 30


def run(server, rules, seconds, paths):
    gm = Seat.at_new_table(server, rules=rules, demo=True)
    gm.invite_player()
    description = done(request(server, "GET", "/api/openapi.json"))
    (server.folder / "openapi.json").write_text(json.dumps(_for_rules(description, rules)))
    options = {
        "url": server.url,
        "header": f"Authorization: Bearer {gm.key}",
        "checks": CHECKS,
        "max-time": seconds,
        "request-timeout": HANG_SECONDS,
        "include-path-regex": paths,
        "phases": "fuzzing",
        "suppress-health-check": "all",
        "warnings": "off",
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json"]
    command += ["--continue-on-failure", *(f"--{name}={value}" for name, value in options.items())]
    environment = server.env | {
        "PYTHONPATH": str(ROOT),
        "NO_PROXY": "127.0.0.1",
        "SCHEMATHESIS_HOOKS": "tests.fuzz.api_hooks",
        "FUZZ_SEAT": json.dumps(_about(gm) | {"pictured": _pictured(server)}),
    }
    failed = subprocess.run(command, cwd=server.folder, env=environment).returncode
    print(f"{rules}: the table is at entry {gm.view()['seq']:,}.", flush=True)
    return failed


def _about(gm):
    seat = {"table": gm.table, "key": gm.key, "invite": gm.invite}
    return seat | {"url": gm.server.url, "view": gm.view()}


def _pictured(server):
    """Another table, for the routes that serve a map's tiles and a token's picture."""
    gm, _ = furnished(server)
    return _about(gm)


def _tally(path):
    """Shows whether a route's requests ever got past its checks."""
    routes = defaultdict(Counter)
    for line in path.read_text().splitlines():
        route, _, status = line.rpartition(" ")
        routes[route][status] += 1
    routes["In all"] = sum(routes.values(), Counter())
    for route, statuses in routes.items():
        print(f"{route}: {statuses.total():,} requests, {dict(sorted(statuses.items()))}")


def _for_rules(description, rules):
    """An operation for each of its commands and queries, so that each gets its share of cases."""
    paths, schemas = description["paths"], description["components"]["schemas"]
    others = {
        kind.type_name() for each in installed().values() for kind in each.commands + each.queries
    }
    others -= {
        kind.type_name() for kind in installed()[rules].commands + installed()[rules].queries
    }
    for part in ("commands", "queries"):
        path = f"/api/tables/{{table}}/{part}"
        whole = paths.pop(path)["post"]
        for choice in whole["requestBody"]["content"]["application/json"]["schema"]["anyOf"]:
            name = choice["$ref"].rpartition("/")[2]
            if schemas[name]["properties"]["type"]["const"] not in others:
                body = {"required": True, "content": {"application/json": {"schema": choice}}}
                paths[f"{path}/~{name}"] = {
                    "post": whole | {"operationId": name, "requestBody": body}
                }
    return description


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=installed(), help=", ".join(installed()))
    parser.add_argument("--seconds", type=int, default=120, help="for each rule set")
    parser.add_argument("--paths", default=".", help="only those that match this pattern")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        server = Server(folder)
        server.env["VTT_COMMANDS_PER_SECOND"] = "0"
        with server:
            failures = [run(server, each, options.seconds, options.paths) for each in options.rules]
        _tally(server.folder / "answers.txt")
        if faulty := "Traceback" in server.output:
            print(server.output)
    sys.exit(faulty or any(failures))


if __name__ == "__main__":
    main()
