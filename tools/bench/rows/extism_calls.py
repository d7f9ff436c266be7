"""Reads a list of sessions, each a list of as many events, and prints the median milliseconds of a tool event.

Usage: extism_calls.py PLUGIN
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter_ns

from extism.extism import CompiledPlugin, Plugin

BASELINE = Path(__file__).with_name("extism_baseline.wat").read_bytes()
ROUNDS = 5


def timed(plugin: Plugin, export: str, events: list[tuple[bool, bytes]]) -> Iterator[int]:
    for is_tool, event in events:
        start = perf_counter_ns()
        plugin.call(export, event)
        elapsed = perf_counter_ns() - start
        if is_tool:
            yield elapsed


def main(path: str) -> None:
    compiled = CompiledPlugin({"wasm": [{"path": path}]})
    given = json.load(sys.stdin.buffer)
    sessions = [[(event["type"] == "tool", json.dumps(event).encode()) for event in events] for events in given]
    interleaved = [event for events in zip(*sessions, strict=True) for event in events]
    length = len(sessions[0])
    times: dict[str, list[int]] = {"nothing": [], "vars_only": [], "one": [], "fifty": []}
    for _ in range(ROUNDS):
        baseline, one, fifty = Plugin(BASELINE), Plugin(compiled), Plugin(compiled)
        # They take turns, so that a change in the machine's speed falls on all alike.
        for number, events in enumerate(sessions):
            for export in ("nothing", "vars_only"):
                times[export] += timed(baseline, export, events)
            times["one"] += timed(one, "observe", events)
            one.call("forget", json.dumps({"session": given[number][0]["session"]}))
            times["fifty"] += timed(fifty, "observe", interleaved[number * length : (number + 1) * length])
    json.dump({name: median(values) / 1e6 for name, values in times.items()}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
