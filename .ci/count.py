#!/usr/bin/env python3
"""Prints the numbers of passed and failed cases in a log: count.py meson|check|node|pytest LOG"""

import json
import re
import sys
from pathlib import Path


def output_of(test: dict[str, str]) -> str:
    return test.get("stdout", "") + test.get("stderr", "")


def pytest_cases(output: str) -> list[tuple[int, int]]:
    """The passed and the failed cases of each summary line. An error counts as a failure."""
    def total(line: str, outcomes: str) -> int:
        return sum(map(int, re.findall(rf"(\d+) (?:{outcomes})\b", line)))

    lines = re.findall(r"^=* ?((?:\d+ \w+, )*\d+ \w+|no tests ran) in [\d.]+s", output, re.M)
    return [(total(line, "passed"), total(line, "failed|errors?")) for line in lines]


def cases_of(test: dict[str, str]) -> tuple[int, int]:
    """A program counts as its Catch2, unittest or pytest cases if it reports them, and else as one."""
    output = output_of(test)
    succeeded = test["result"] in ("OK", "EXPECTEDFAIL")
    total = failed = 0
    if found := re.search(r"^All tests passed \(\d+ assertions? in (\d+) test cases?\)", output, re.M):
        total = int(found[1])
    elif found := re.search(r"^test cases: +(\d+) .*?(\d+) failed", output, re.M):
        total, failed = int(found[1]), int(found[2])
    elif found := re.search(r"^Ran (\d+) tests? in ", output, re.M):
        total = int(found[1]) - sum(map(int, re.findall(r"skipped=(\d+)\)$", output, re.M)))
        failed = len(set(re.findall(r"^(?:FAIL|ERROR): (\S+ \(\S+\))", output, re.M)))
    elif summaries := pytest_cases(output):
        total, failed = sum(summaries[-1]), summaries[-1][1]
    elif succeeded and "No tests ran" not in output:
        total = 1
    if test["result"] != "SKIP" and not (succeeded and total > 0):
        failed = max(failed, 1)
    return max(total - failed, 0), failed


def main(kind: str, log: str) -> None:
    lines = Path(log).read_text("utf-8", errors="replace").splitlines()
    if kind == "meson":
        tests = [json.loads(line) for line in lines]
        for test in tests:
            if test["result"] == "SKIP" or re.search(r"skipped=|\d skipped\b.* in \d", output_of(test)):
                print(f"{test['name']} skipped cases", file=sys.stderr)
        counts = [cases_of(test) for test in tests]
    elif kind == "pytest":
        counts = pytest_cases("\n".join(lines))
    elif kind == "node":
        totals = {name: int(count) for name, count in re.findall(r"^ℹ (\w+) (\d+)$", "\n".join(lines), re.M)}
        counts = [(totals["pass"], totals["fail"] + totals["cancelled"])]
    else:
        scores = re.findall(r"\w+ (\d+)/(\d+)", lines[-1] if lines else "")
        counts = [(int(passed), max(int(total), 1) - int(passed)) for passed, total in scores]
    print(sum(passed for passed, _ in counts), sum(failed for _, failed in counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
