"""What the benchmarks share: timed processes, the sample server and a workspace."""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Measure:
    seconds: float
    megabytes: float
    output: str = ""
    cpu_seconds: float = 0


def measure(*command: object) -> Measure:
    started = time.perf_counter()
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.PIPE, text=True)
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"Failed: {command}\n{output}")
    return Measure(time.perf_counter() - started, usage.ru_maxrss / 1024, output, usage.ru_utime + usage.ru_stime)


def median(measures: list[Measure]) -> Measure:
    return Measure(statistics.median(m.seconds for m in measures), max(m.megabytes for m in measures))


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout
        self.origin = self.output.readline().strip()

    def ask(self, line: str) -> list[int]:
        print(line, file=self.input, flush=True)
        return [int(word) for word in self.output.readline().split()]


@contextlib.contextmanager
def sample_server(programs: Path, *options: object) -> Iterator[Server]:
    command = [str(part) for part in (programs / "decant-sample", "--until-input-ends", *options)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield Server(server)


class Workspace:
    def __init__(self, programs: Path, folder: str, table: tuple[str, ...], *system_options: object) -> None:
        self.cli = (programs / "decant-cli", "-w", Path(folder) / "workspace", "--json")
        measure(*self.cli, "system", "add", "source", *system_options)
        measure(*self.cli, "table", "add", "source", *table)

    def run(self, count: str, rows: int, *options: str) -> Measure:
        result = measure(*self.cli, "run", "--all", *options)
        if json.loads(result.output)[0][count] != rows:
            sys.exit(f"Expected {rows} rows {count}:\n{result.output}")
        return result
