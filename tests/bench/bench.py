"""Times decant-cli against a bare loop, as whole processes and in turns, and prints one table."""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

COLUMNS = 40
HIGHEST_RATIO = 2.0
HIGHEST_MEGABYTES = 200


@dataclass
class Measure:
    seconds: float
    megabytes: float
    output: str = ""


def measure(*command: object) -> Measure:
    started = time.perf_counter()
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.PIPE, text=True)
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"Failed: {command}\n{output}")
    return Measure(time.perf_counter() - started, usage.ru_maxrss / 1024, output)


def median(measures: list[Measure]) -> Measure:
    return Measure(statistics.median(m.seconds for m in measures), max(m.megabytes for m in measures))


@contextlib.contextmanager
def sample_server(programs: Path, *options: object) -> Iterator[str]:
    command = [str(part) for part in (programs / "decant-sample", "--until-input-ends", *options)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield server.stdout.readline().strip()


class Workspace:
    def __init__(self, programs: Path, folder: str, entity: str, *system_options: object) -> None:
        self.cli = (programs / "decant-cli", "-w", Path(folder) / "workspace", "--json")
        measure(*self.cli, "system", "add", "source", *system_options)
        measure(*self.cli, "table", "add", "source", entity)

    def run(self, count: str, rows: int) -> Measure:
        result = measure(*self.cli, "run", "--all")
        if json.loads(result.output)[0][count] != rows:
            sys.exit(f"Expected {rows} rows {count}:\n{result.output}")
        return result


def report(name: str, result: Measure, yardstick: Measure) -> None:
    print(f"{name:<48}{result.seconds:>8.2f} s{result.seconds / yardstick.seconds:>8.2f}x{result.megabytes:>7.0f} MB", flush=True)


def throughput(programs: Path, version: str, rows: int, rounds: int) -> bool:
    bare, first, again = [], [], []
    with sample_server(programs, "--postings", rows, "--prerender", version) as origin:
        for _ in range(rounds):
            with tempfile.TemporaryDirectory(dir=programs) as folder:
                bare.append(measure(programs / "bare-loop", f"{origin}/{version}/Postings", version, COLUMNS, f"{folder}/bare.db"))
                if int(bare[-1].output) != rows:
                    sys.exit(f"The bare loop read {bare[-1].output} rows")
                workspace = Workspace(programs, folder, "Postings", "--url", f"{origin}/{version}/")
                first.append(workspace.run("inserted", rows))
                again.append(workspace.run("unchanged", rows))
    for name, results in (("bare loop", bare), ("first load", first), ("reload, nothing changed", again)):
        report(f"OData {version.upper()}, {rows:,} rows: {name}", median(results), median(bare))
    return median(first).seconds <= HIGHEST_RATIO * median(bare).seconds and median(first).megabytes <= HIGHEST_MEGABYTES


def latency(programs: Path, rows: int) -> None:
    results = []
    with sample_server(programs, "--postings", rows, "--prerender", "v4", "--latency", 70, "--value-time", 60) as origin:
        for slots in (1, 4):
            with tempfile.TemporaryDirectory(dir=programs) as folder:
                workspace = Workspace(programs, folder, "Postings", "--url", f"{origin}/v4/", "--parallel", slots)
                results.append(workspace.run("inserted", rows))
            report(f"Slow OData source, {rows:,} rows: {slots} at once", results[-1], results[0])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path)
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--quick", action="store_true", help="leave out the slow source")
    options = parser.parse_args()

    print(f"{f'{COLUMNS} columns, medians of {options.rounds}':<48}{'time':>10}{'ratio':>9}{'peak':>10}")
    met = [throughput(options.programs, version, options.rows, options.rounds) for version in ("v2", "v4")]
    if not options.quick:
        latency(options.programs, 10_000)
    print(f"First load within {HIGHEST_RATIO}x the bare loop and {HIGHEST_MEGABYTES} MB: {'yes' if all(met) else 'NO'}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
