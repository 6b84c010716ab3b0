"""Runs clang-tidy on every source file, and remembers clean results by content.

Usage: tidy.py BUILD_DIR [FILE...]
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "decant-tidy"


@functools.cache
def with_own_headers(path: Path) -> frozenset[Path]:
    names = re.findall(r'^#include "(.+\.h)"', path.read_text(), re.MULTILINE)
    return frozenset({path}).union(*(with_own_headers(ROOT / name) for name in names))


def compiler_flags(command: str) -> list[str]:
    """Without the output, the input, and GCC's precompiled header, which clang cannot read."""
    command = re.sub(r" -Werror| -Winvalid-pch| -include \S+cmake_pch\.hxx| -o .*", "", command)
    return shlex.split(command)[1:]


def check(source: Path, flags: list[str], toolchain: str) -> bool:
    digest = hashlib.sha256((toolchain + " ".join(flags).replace(str(ROOT), "")).encode())
    for path in sorted(with_own_headers(source)):
        digest.update(path.read_bytes())
    known_clean = CACHE / digest.hexdigest()
    if known_clean.exists():
        return True
    result = subprocess.run([TIDY, "--quiet", source, "--", *flags], capture_output=True, text=True)
    if result.returncode == 0:
        known_clean.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    chosen = {Path(name).resolve() for name in sys.argv[2:]}
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in json.loads((build / "compile_commands.json").read_text())}
    sources = [path for path in commands if build not in path.parents and (not chosen or path in chosen)]
    toolchain = subprocess.check_output([TIDY, "--version"], text=True) + (ROOT / ".clang-tidy").read_text()
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda path: check(path, compiler_flags(commands[path]), toolchain), sources))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} files are clean")
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
