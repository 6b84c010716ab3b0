"""Times an export against the sqlite3 shell, and publishes against psql's copy."""

import json
import os
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import Measure, Workspace, measure, median, sample_server

HIGHEST_PUBLISH_RATIO = 1.5
HIGHEST_DELTA_SHARE = 0.1


def sharing(programs: Path, rows: int, rounds: int) -> bool:
    os.environ["PGPASSWORD"] = "secret"
    times: dict[str, list[Measure]] = defaultdict(list)
    with (
        sample_server(programs, "--postings", rows) as server,
        subprocess.Popen(Path(__file__).parents[1] / "support/postgres.sh", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as postgres,
        tempfile.TemporaryDirectory(dir=programs) as folder,
    ):
        assert postgres.stdout
        url = f"postgresql://owner@127.0.0.1:{postgres.stdout.readline().strip()}/postgres"
        workspace = Workspace(programs, folder, ("Postings",), "--kind", "odata", "--url", server.origin + "/v4/")
        workspace.run("inserted", rows)
        measure(*workspace.cli, "warehouse", "add", "dw", "--url", url, "--secret-env", "PGPASSWORD")
        columns = ",".join(json.loads(measure(*workspace.cli, "rows", "Postings", "--limit", 1).output)[0])

        def psql(command: str) -> Measure:
            measure("psql", "-Xqc", "CHECKPOINT", url)
            return measure("psql", "-Xqc", command, url)

        def publish(expected: int) -> Measure:
            psql("SELECT")
            result = measure(*workspace.cli, "publish", "Postings", "--to", "dw")
            assert json.loads(result.output)[0]["sent"] == expected, result.output
            return result

        for _ in range(rounds):
            times["sqlite3 shell, CSV"].append(measure("sqlite3", "-csv", f"{folder}/workspace/copy.db", f".once {folder}/shell.csv", f"SELECT {columns} FROM Postings"))
            times["export, CSV"].append(measure(*workspace.cli, "export", "Postings", "--to", f"{folder}/export.csv"))
            times["first publish"].append(publish(rows))
            psql(f"\\copy decant.postings TO {folder}/rows.txt")
            psql("CREATE TABLE decant.plain (LIKE decant.postings); CREATE TABLE decant.keyed (LIKE decant.postings INCLUDING ALL)")
            times["psql, no keys"].append(psql(f"\\copy decant.plain FROM {folder}/rows.txt"))
            times["psql, same keys"].append(psql(f"\\copy decant.keyed FROM {folder}/rows.txt"))
            server.ask(f"change Postings {rows // 100} 0")
            changed = json.loads(measure(*workspace.cli, "run", "--all").output)[0]["updated"]
            times["publish, 1% changed"].append(publish(changed))
            psql("SET client_min_messages = error; DROP SCHEMA decant CASCADE")
    seconds = {name: median(results).seconds for name, results in times.items()}
    for name, results in times.items():
        yardstick = seconds["sqlite3 shell, CSV" if "CSV" in name else "psql, same keys"]
        print(f"{f'{rows:,} rows: {name}':<52}{seconds[name]:>8.2f} s{seconds[name] / yardstick:>8.2f}x{median(results).megabytes:>7.0f} MB")
    return (
        seconds["export, CSV"] <= seconds["sqlite3 shell, CSV"]
        and seconds["first publish"] <= HIGHEST_PUBLISH_RATIO * seconds["psql, same keys"]
        and seconds["publish, 1% changed"] <= HIGHEST_DELTA_SHARE * seconds["first publish"]
    )
