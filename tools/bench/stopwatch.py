"""Runs the processes that are listed on stdin, one after another, and prints the milliseconds that each took."""

import json
import os
import sys
from time import perf_counter_ns


def millis(command: list[str], env: dict[str, str], stdin: bytes) -> float:
    source, sink = os.pipe()
    streams = [(os.POSIX_SPAWN_DUP2, source, 0), (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = perf_counter_ns()
    child = os.posix_spawn(command[0], command, env, file_actions=streams)
    os.close(source)
    with open(sink, "wb") as pipe:
        pipe.write(stdin)
    _, status = os.waitpid(child, 0)
    elapsed = perf_counter_ns() - start
    if status != 0:
        sys.exit(f"{command[0]} ended with {os.waitstatus_to_exitcode(status)}")
    return elapsed / 1e6


if __name__ == "__main__":
    times = []
    for job in json.load(sys.stdin.buffer):
        if "append" in job:
            with open(job["append"][0], "a", encoding="utf-8") as file:
                file.write(job["append"][1])
        times.append(millis(job["command"], job.get("env", {}), job.get("stdin", "").encode()))
    json.dump(times, sys.stdout)
