"""Times decant-cli against a bare loop, as whole processes and in turns, and prints one table."""

import argparse
import contextlib
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from browsing import browsing
from harness import Measure, Server, Workspace, measure, median, sample_server
from sharing import sharing

COLUMNS = 40
HIGHEST_RATIO = 2.0
HIGHEST_MEGABYTES = 200
LOWEST_SPEEDUP = 3.2
HIGHEST_DELTA_SHARE = 0.02
MOST_QUIET_REQUESTS = 15
HIGHEST_IDLE_SHARE = 0.01
HIGHEST_CONVERSIONS_RATIO = 1.15
HIGHEST_SCRIPT_RATIO = 2.0
HIGHEST_TABLE_RATIO = 2.0
HIGHEST_JOIN_RATIO = 1.5


@dataclass
class Source:
    title: str
    dialect: str
    kind: str
    root: str
    entity: str
    size_option: str
    pages: str

    def workspace(self, programs: Path, folder: str, origin: str) -> Workspace:
        return Workspace(programs, folder, (self.entity,), "--kind", self.kind, "--url", origin + self.root)


ODATA_V2 = Source("OData V2", "v2", "odata", "/v2/", "Postings", "--postings", "/v2/Postings?$top={limit}&$skip={}")
ODATA_V4 = Source("OData V4", "v4", "odata", "/v4/", "Postings", "--postings", "/v4/Postings?$top={limit}&$skip={}")
SAP_TABLE = Source("SAP table", "rfc", "sap-rfc", "/", "ZPOSTINGS", "--postings", "")
SERVICENOW = Source(
    "ServiceNow", "servicenow", "servicenow", "/", "u_event", "--events",
    "/api/now/v2/table/u_event?sysparm_exclude_reference_link=true&sysparm_no_count=true&sysparm_limit={limit}&sysparm_offset={}",
)


def report(name: str, result: Measure, yardstick: Measure) -> None:
    print(f"{name:<52}{result.seconds:>8.2f} s{result.seconds / yardstick.seconds:>8.2f}x{result.megabytes:>7.0f} MB", flush=True)


def throughput(programs: Path, source: Source, rows: int, rounds: int) -> bool:
    bare, first, again = [], [], []
    with sample_server(programs, source.size_option, rows, "--prerender", source.dialect) as server:
        for _ in range(rounds):
            with tempfile.TemporaryDirectory(dir=programs) as folder:
                bare.append(measure(programs / "bare-loop", server.origin + source.pages, source.dialect, COLUMNS, f"{folder}/bare.db"))
                if int(bare[-1].output) != rows:
                    sys.exit(f"The bare loop read {bare[-1].output} rows")
                workspace = source.workspace(programs, folder, server.origin)
                first.append(workspace.run("inserted", rows))
                again.append(workspace.run("unchanged", rows, "--full"))
    for name, results in (("bare loop", bare), ("first load", first), ("reload, nothing changed", again)):
        report(f"{source.title}, {rows:,} rows: {name}", median(results), median(bare))
    return median(first).seconds <= HIGHEST_RATIO * median(bare).seconds and median(first).megabytes <= HIGHEST_MEGABYTES


def maps(programs: Path, rows: int, rounds: int) -> bool:
    def first_load(changes: list[tuple[object, ...]]) -> Measure:
        with tempfile.TemporaryDirectory(dir=programs) as folder:
            workspace = ODATA_V4.workspace(programs, folder, server.origin)
            for change in changes:
                measure(*workspace.cli, "table", "map", "Postings", *change)
            return workspace.run("inserted", rows)

    with sample_server(programs, "--postings", rows, "--prerender", "v4") as server, tempfile.NamedTemporaryFile("w", dir=programs) as values:
        print("1000;Germany\n2000;France\n3000;Poland", file=values, flush=True)
        kinds: dict[str, list[tuple[object, ...]]] = {
            "one to one": [],
            "ten conversions": [
                ("ReferenceText1", "--trim"), ("ReferenceText2", "--case", "upper"), ("ReferenceText3", "--default", "none"),
                ("AssignmentCode1", "--zeros", "strip"), ("AssignmentCode2", "--zeros", 18), ("CompanyCode", "--values", values.name),
                ("AmountInCurrency1", "--notation", "point"), ("IsReversed", "--notation", "flag"),
                ("PostingDate1", "--date-format", "yyyy-MM-dd"), ("PostingDate2", "--zone", "Europe/Berlin")],
            "a script on one field": [("AmountInCurrency1", "--script", "source.IsReversed ? -source.AmountInCurrency1 : source.AmountInCurrency1 * 1.19")],
            "a script given all fields": [("ReferenceText1", "--script", "Object.keys(source).length")],
        }
        turns = [[first_load(changes) for changes in kinds.values()] for _ in range(rounds)]
    results = [median(list(measures)) for measures in zip(*turns)]
    for name, result in zip(kinds, results):
        report(f"Map, {rows:,} rows: {name}", result, results[0])
    return results[1].seconds <= HIGHEST_CONVERSIONS_RATIO * results[0].seconds and results[2].seconds <= HIGHEST_SCRIPT_RATIO * results[0].seconds


def sap_table(programs: Path, rows: int, rounds: int) -> bool:
    def first_load(source: Source, server: Server) -> Measure:
        with tempfile.TemporaryDirectory(dir=programs) as folder:
            return source.workspace(programs, folder, server.origin).run("inserted", rows)

    with sample_server(programs, "--postings", rows, "--prerender", "v4") as odata, sample_server(programs, "--postings", rows, "--prerender", "rfc") as rfc:
        turns = [(first_load(ODATA_V4, odata), first_load(SAP_TABLE, rfc)) for _ in range(rounds)]
    by_odata, by_rfc = (median(list(measures)) for measures in zip(*turns))
    report(f"{rows:,} rows through OData V4", by_odata, by_odata)
    report(f"{rows:,} rows as an SAP table", by_rfc, by_odata)
    return by_rfc.seconds <= HIGHEST_TABLE_RATIO * by_odata.seconds


def join(programs: Path, orders: int, rounds: int) -> bool:
    def first_load(is_joined: bool) -> Measure:
        with tempfile.TemporaryDirectory(dir=programs) as folder:
            workspace = Workspace(programs, folder, ("PurchaseOrders",), "--kind", "odata", "--url", server.origin + "/v4/")
            if not is_joined:
                measure(*workspace.cli, "table", "add", "source", "PurchaseOrderItems")
                both = [measure(*workspace.cli, "run", table) for table in ("PurchaseOrders", "PurchaseOrderItems")]
                return Measure(sum(each.seconds for each in both), max(each.megabytes for each in both))
            measure(*workspace.cli, "table", "remove", "PurchaseOrders", "--yes")
            measure(*workspace.cli, "model", "join", "PurchaseOrders", "PurchaseOrderItems")
            measure(*workspace.cli, "table", "from-model", "PurchaseOrders")
            return workspace.run("inserted", 4 * orders)

    with sample_server(programs, "--orders", orders) as server:
        apart, joined = (median(list(measures)) for measures in zip(*[(first_load(False), first_load(True)) for _ in range(rounds)]))
    report(f"{orders:,} headers, then their {4 * orders:,} items", apart, apart)
    report(f"{orders:,} headers joined with their items", joined, apart)
    return joined.seconds <= HIGHEST_JOIN_RATIO * apart.seconds


def tables_and_joins(programs: Path, rows: int, rounds: int) -> bool:
    met = [sap_table(programs, rows, rounds), join(programs, rows // 2, rounds)]
    print(f"An SAP table within {HIGHEST_TABLE_RATIO}x, and a join within {HIGHEST_JOIN_RATIO}x: {'yes' if all(met) else 'NO'}")
    return all(met)


def page_after_page(url: str, rows: int) -> Measure:
    """Only fetches, and knows where the rows end, so no sequential reader can be quicker."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    started = time.perf_counter()
    for offset in range(0, rows, 1000):
        opener.open(urllib.request.Request(url.format(offset), headers={"Accept": "application/json"})).read()
    return Measure(time.perf_counter() - started, 0)


def latency(programs: Path, source: Source, rows: int) -> bool:
    with sample_server(programs, source.size_option, rows, "--prerender", source.dialect, "--latency", 70, "--value-time", 60) as server:
        sequential = page_after_page(server.origin + source.pages.replace("{limit}", "1000"), rows)
        with tempfile.TemporaryDirectory(dir=programs) as folder:
            parallel = source.workspace(programs, folder, server.origin).run("inserted", rows)
    report(f"Slow {source.title}, {rows:,} rows: page after page", sequential, sequential)
    report(f"Slow {source.title}, {rows:,} rows: Decant", parallel, sequential)
    return sequential.seconds >= LOWEST_SPEEDUP * parallel.seconds


def deltas(programs: Path, source: Source, rows: int) -> bool:
    def step(name: str, result: Measure) -> list[int]:
        requests, values = server.ask("stats")
        share = values / rows / COLUMNS
        print(f"{f'{source.title}, {rows:,} rows: {name}':<52}{result.seconds:>8.2f} s{result.cpu_seconds:>7.2f} s{requests:>10}{share:>9.2%}", flush=True)
        return [requests, values]

    with sample_server(programs, source.size_option, rows) as server, tempfile.TemporaryDirectory(dir=programs) as folder:
        workspace = source.workspace(programs, folder, server.origin)
        server.ask("stats")
        _, all_values = step("first load", workspace.run("inserted", rows))
        quiet_requests, _ = step("no change", workspace.run("read", 0))
        server.ask(f"change {source.entity} {rows // 100} 20")
        changed = workspace.run("updated", rows // 100)
        _, values = step("1% changed, 20 deleted", changed)
        is_exact = json.loads(changed.output)[0]["deleted"] == 20
        measure(*workspace.cli, "verify", source.entity)
    return is_exact and values <= HIGHEST_DELTA_SHARE * all_values and quiet_requests <= MOST_QUIET_REQUESTS


def idle(programs: Path, schedules: int, seconds: int) -> bool:
    """The agent's whole life counts, with its start and its first heartbeat."""
    with sample_server(programs) as server, tempfile.TemporaryDirectory(dir=programs) as folder:
        workspace = ODATA_V4.workspace(programs, folder, server.origin)
        later = time.gmtime(time.time() + 6 * 3600)
        for number in range(schedules):
            command = (*workspace.cli, "schedule", "add", number, "--table", "Postings", "--daily", f"{later.tm_hour}:{number % 60:02}", "--zone", "Europe/Berlin")
            subprocess.run([str(part) for part in command], check=True, capture_output=True)
        agent = subprocess.Popen([str(part) for part in (*workspace.cli, "agent")], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        time.sleep(seconds)
        agent.terminate()
        _, status, usage = os.wait4(agent.pid, 0)
    share = (usage.ru_utime + usage.ru_stime) / seconds
    print(f"An agent with {schedules} schedules, idle for {seconds} s: {share:.2%} of a core, {usage.ru_maxrss / 1024:.0f} MB", flush=True)
    return status == 0 and share < HIGHEST_IDLE_SHARE


def long_history(programs: Path, runs: int) -> None:
    def timed() -> Measure:
        calls = (("history", "--limit", 500), ("history", "--status", "failed"), ("history", "Postings", "--until", "2020-01-01"), ("status",), ("run", "--all"))
        return median([Measure(sum(measure(*workspace.cli, *call).seconds for call in calls), 0) for _ in range(5)])

    def grow_to(count: int) -> None:
        with contextlib.closing(sqlite3.connect(Path(folder) / "workspace" / "catalog.db")) as catalog, catalog:
            catalog.execute(
                "WITH RECURSIVE n(i) AS (SELECT max(id) + 1 FROM runs UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
                "INSERT INTO runs SELECT i, table_id, schedule_id, status, started, details FROM n, runs WHERE id = 1", (count,))

    with sample_server(programs, "--postings", 100) as server, tempfile.TemporaryDirectory(dir=programs) as folder:
        workspace = ODATA_V4.workspace(programs, folder, server.origin)
        workspace.run("inserted", 100)
        grow_to(500)
        short = timed()
        grow_to(runs)
        report(f"History, status and a run: {runs:,} runs against 500", timed(), short)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path)
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--quick", action="store_true", help="only the first loads, reloads and maps")
    parser.add_argument("--window", type=int, metavar="ROWS", help="only the Data screen, with a large table of this size")
    parser.add_argument("--joins", action="store_true", help="only an SAP table and a join")
    parser.add_argument("--share", action="store_true", help="only an export and publishes")
    options = parser.parse_args()
    if options.share:
        return 0 if sharing(options.programs, options.rows, options.rounds) else 1
    if options.joins:
        return 0 if tables_and_joins(options.programs, options.rows, options.rounds) else 1
    if options.window:
        return 0 if browsing(options.programs, options.window) else 1

    print(f"{f'{COLUMNS} columns, medians of {options.rounds}':<52}{'time':>10}{'ratio':>9}{'peak':>10}")
    met = [throughput(options.programs, source, options.rows, options.rounds) for source in (ODATA_V2, ODATA_V4, SERVICENOW)]
    print(f"First load within {HIGHEST_RATIO}x the bare loop and {HIGHEST_MEGABYTES} MB: {'yes' if all(met) else 'NO'}")
    met.append(maps(options.programs, options.rows, options.rounds))
    print(f"Conversions within {HIGHEST_CONVERSIONS_RATIO}x, and a script within {HIGHEST_SCRIPT_RATIO}x: {'yes' if met[-1] else 'NO'}")
    if not options.quick:
        met.append(tables_and_joins(options.programs, options.rows, options.rounds))
        quick = [latency(options.programs, ODATA_V4, 10_000), latency(options.programs, SERVICENOW, 40_000)]
        print(f"A slow source at least {LOWEST_SPEEDUP}x as fast as page after page: {'yes' if all(quick) else 'NO'}")
        print(f"{'':<52}{'time':>10}{'CPU':>9}{'requests':>10}{'values':>9}")
        lean = [deltas(options.programs, source, 1_000_000) for source in (ODATA_V4, SERVICENOW)]
        print(f"Deltas exact, within {HIGHEST_DELTA_SHARE:.0%} of the values and {MOST_QUIET_REQUESTS} quiet requests: {'yes' if all(lean) else 'NO'}")
        long_history(options.programs, 100_000)
        met += [*quick, *lean, idle(options.programs, 500, 60), browsing(options.programs, 10_000_000), sharing(options.programs, 1_000_000, 3)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
