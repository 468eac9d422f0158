#!/usr/bin/env python3
"""Checks that each source file of the openmp preset compiles alone.

In a unity build, one file can use what another has included. This only parses, with clang. Most of
that time would go into a few large headers, so files that include the same of them share a
precompiled header. A file is never given one that it does not include itself.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "separate"
LARGE_HEADERS = (
    "Kokkos_Core.hpp",
    "gmock/gmock.h",
    "gtest/gtest.h",
    "nlohmann/json.hpp",
    "fmt/format.h",
    "filesystem",
    "functional",
)


def compile_commands(paths: list[Path]) -> dict[Path, list[str]]:
    """A clang command for each source file in or below those paths."""
    configure = ["cmake", "--preset", "openmp", "-B", str(BUILD), "-DPENTA_UNITY=OFF"]
    subprocess.run(configure, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    commands = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if BUILD not in source.parents and any(map(source.is_relative_to, paths)):
            words = shlex.split(entry["command"])
            flags = [word for word in words[1 : words.index("-o")] if not word.startswith("-O")]
            commands[source] = ["clang++-22", "-w", *flags]
    return commands


def large_headers_of(source: Path, command: list[str]) -> tuple[str, ...]:
    listing = subprocess.run(
        [*command, "-M", str(source)], capture_output=True, text=True, check=False
    )
    included = listing.stdout.split()
    return tuple(name for name in LARGE_HEADERS if any(p.endswith(f"/{name}") for p in included))


def precompile(number: int, headers: tuple[str, ...], command: list[str]) -> Path:
    header = BUILD / f"large-headers-{number}.hpp"
    header.write_text("".join(f"#include <{name}>\n" for name in headers))
    precompiled = header.with_suffix(".pch")
    flags = [word for word in command if not word.startswith("-D")]
    flags += ["-fpch-instantiate-templates", "-x", "c++-header"]
    subprocess.run([*flags, str(header), "-o", str(precompiled)], check=True)
    return precompiled


def parses(source: Path, command: list[str], precompiled: Path) -> bool:
    flags = ["-fsyntax-only", "-include-pch", str(precompiled)]
    return subprocess.run([*command, *flags, str(source)], check=False).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT], metavar="PATH")
    commands = compile_commands([path.resolve() for path in parser.parse_args().paths])
    if not commands:
        parser.error("the openmp preset compiles no file there")

    jobs = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", len(os.sched_getaffinity(0))))
    with ThreadPoolExecutor(jobs) as pool:
        # A precompiled header only serves files with the same language and processor options.
        groups = defaultdict(list)
        for source, headers in zip(
            commands, pool.map(large_headers_of, commands, commands.values())
        ):
            options = tuple(word for word in commands[source] if word.startswith(("-f", "-m")))
            groups[headers, options].append(source)

        checks = []
        for number, ((headers, _), sources) in enumerate(groups.items()):
            precompiled = precompile(number, headers, commands[sources[0]])
            checks += [pool.submit(parses, each, commands[each], precompiled) for each in sources]
    if failures := sum(not check.result() for check in checks):
        sys.exit(f"{failures} of {len(checks)} files do not compile alone")
    print(f"Each of {len(checks)} files compiles alone")


if __name__ == "__main__":
    main()
