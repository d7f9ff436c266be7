"""Reads a list of sessions, each a list of as many events, and prints the median milliseconds of a tool event.

Usage: extism_calls.py PLUGIN          against an export that does nothing
       extism_calls.py PLUGIN OTHER    the `observe` of each
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter_ns

from extism.extism import CompiledPlugin, Plugin

BASELINE = Path(__file__).with_name("extism_baseline.wat").read_bytes()
ROUNDS = 6

# Whether each event is a tool event, and its JSON.
Events = list[tuple[bool, bytes]]


def timed(plugin: Plugin, export: str, events: Events) -> Iterator[int]:
    for is_tool, event in events:
        start = perf_counter_ns()
        plugin.call(export, event)
        elapsed = perf_counter_ns() - start
        if is_tool:
            yield elapsed


def forget_request(events: Events) -> str:
    return json.dumps({"session": json.loads(events[0][1])["session"]})


def side_by_side(paths: list[str], sessions: list[Events]) -> list[float]:
    sides: list[tuple[Plugin, list[int]]] = [(Plugin({"wasm": [{"path": path}]}), []) for path in paths]
    for number, events in enumerate(sessions * ROUNDS):
        for plugin, times in sides if number % 2 else reversed(sides):
            times.extend(timed(plugin, "observe", events))
            plugin.call("forget", forget_request(events))
    return [median(times) / 1e6 for _, times in sides]


def against_baseline(path: str, sessions: list[Events]) -> dict[str, float]:
    compiled = CompiledPlugin({"wasm": [{"path": path}]})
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
            one.call("forget", forget_request(events))
            times["fifty"] += timed(fifty, "observe", interleaved[number * length : (number + 1) * length])
    return {name: median(values) / 1e6 for name, values in times.items()}


def main(paths: list[str]) -> None:
    given = json.load(sys.stdin.buffer)
    sessions = [[(event["type"] == "tool", json.dumps(event).encode()) for event in events] for events in given]
    json.dump(side_by_side(paths, sessions) if len(paths) > 1 else against_baseline(paths[0], sessions), sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1:])
