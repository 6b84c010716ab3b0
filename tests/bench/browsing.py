"""Times the Data screen on a small and a large table, beside QSqlTableModel, and while a run is under way."""

import os
import tempfile
from pathlib import Path

from harness import Workspace, measure, sample_server

FIELDS = "AccountingDocument,CompanyCode,AssignmentCode1,ReferenceText1,AmountInCurrency1,PostingDate1,LineCounter1,IsReversed"
STEPS = {"paint": "first paint", "end": "jump to the end", "filter": "indexed filter", "sort": "indexed sort", "search": "indexed search"}
FRAME_MILLISECONDS = 1000 / 60
HIGHEST_RATIO = 2.0
HIGHEST_MEGABYTES = 250
LONGEST_STALL_MILLISECONDS = 50


def in_window(programs: Path, mode: str, folder: str) -> dict[str, float]:
    os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=os.path.abspath(folder))
    result = measure(programs / "window-bench", mode, Path(folder) / "workspace")
    return {name: float(value) for name, value in map(str.split, result.output.splitlines())} | {"megabytes": result.megabytes}


def browsed(programs: Path, rows: int) -> list[dict[str, float]]:
    with sample_server(programs, "--postings", rows) as server, tempfile.TemporaryDirectory(dir=programs) as folder:
        workspace = Workspace(programs, folder, ("Postings", "--fields", FIELDS, "--no-delta"), "--kind", "odata", "--url", server.origin + "/v4/")
        for index in ("AssignmentCode1", "AmountInCurrency1", "--search"):
            measure(*workspace.cli, "table", "index", "Postings", index)
        workspace.run("inserted", rows)
        measure(*workspace.cli, "table", "add", "source", "Vendors")
        measure(*workspace.cli, "run", "Vendors")
        return [in_window(programs, mode, folder) for mode in ("decant", "qt")]


def at_any_size(programs: Path, rows: int) -> bool:
    (small, small_qt), (large, large_qt) = browsed(programs, 10_000), browsed(programs, rows)
    print(f"{'The Data screen, in ms':<28}{'10,000':>12}{rows:>12,}{'ratio':>8}{'Qt, 10,000':>14}{f'Qt, {rows:,}':>16}")
    for step, title in (STEPS | {"megabytes": "peak memory, in MB"}).items():
        print(f"{title:<28}{small[step]:>12.1f}{large[step]:>12.1f}{large[step] / small[step]:>7.2f}x{small_qt[step]:>14.1f}{large_qt[step]:>16.1f}", flush=True)
    return large["megabytes"] <= HIGHEST_MEGABYTES and all(large[step] <= max(HIGHEST_RATIO * small[step], FRAME_MILLISECONDS) for step in STEPS)


def during_a_run(programs: Path, rows: int) -> bool:
    with sample_server(programs, "--postings", rows) as server, tempfile.TemporaryDirectory(dir=programs) as folder:
        workspace = Workspace(programs, folder, ("Postings", "--fields", FIELDS, "--no-delta"), "--kind", "odata", "--url", server.origin + "/v4/")
        workspace.run("inserted", rows)
        measure(*workspace.cli, "table", "map", "Postings", "ReferenceText1", "--case", "upper")
        seen = in_window(programs, "run", folder)
    print(f"A run of {rows:,} rows took {seen['run']:.0f} ms. Old rows showed until {seen['last-old']:.0f} ms, and new ones from "
          f"{seen['first-new']:.0f} ms. The longest stall was {seen['stall']:.0f} ms.", flush=True)
    return seen["stall"] <= LONGEST_STALL_MILLISECONDS and 0 < seen["last-old"] < seen["first-new"]


def browsing(programs: Path, rows: int) -> bool:
    met = [at_any_size(programs, rows), during_a_run(programs, 1_000_000)]
    print(f"Within {HIGHEST_RATIO}x or a frame, {HIGHEST_MEGABYTES} MB and stalls of {LONGEST_STALL_MILLISECONDS} ms: {'yes' if all(met) else 'NO'}")
    return all(met)
