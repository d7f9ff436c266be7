"""The plugin under the limits of Extism's own runtime. Usage: runtime_checks.py PLUGIN [TEST...]"""

import json
import resource
import sys
import unittest
from functools import cache
from typing import Any

from extism.extism import CompiledPlugin, Error, Plugin

PLUGIN = sys.argv.pop(1)


@cache
def compiled(**memory: int) -> CompiledPlugin:
    return CompiledPlugin({"wasm": [{"path": PLUGIN}], "memory": memory})


def call(plugin: Plugin, export: str, request: object) -> Any:
    return json.loads(plugin.call(export, json.dumps(request)))


def edit(session: str, number: int = 0) -> dict[str, Any]:
    return {"type": "tool", "session": session, "id": f"c{number}", "name": "Edit", "input": {"path": f"f{number}.rs"}}


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


class Limits(unittest.TestCase):
    def test_sessions_never_fill_the_default_var_store(self) -> None:
        plugin = Plugin(compiled())
        for number in range(10_000):
            call(plugin, "observe", edit(f"brief-{number}"))
            if number % 100 == 0:
                self.assertEqual(call(plugin, "observe", edit("busy", number))["status"]["calls"], number // 100 + 1)
        self.assertFalse(call(plugin, "forget", {"session": "brief-0"})["forgotten"])
        self.assertTrue(call(plugin, "forget", {"session": "brief-9700"})["forgotten"])

    def test_step_works_where_vars_are_disabled(self) -> None:
        plugin = Plugin(compiled(max_var_bytes=0))
        with self.assertRaises(Error):
            call(plugin, "observe", edit("s"))
        self.assertEqual(call(plugin, "step", {"state": None, "event": edit("s")})["outcome"]["status"]["calls"], 1)

    def test_long_input_is_read_up_to_the_limit(self) -> None:
        plugin = Plugin(compiled())
        self.assertEqual(call(plugin, "observe", {"type": "prompt", "text": "word " * 2_000_000})["turn"], 1)
        with self.assertRaisesRegex(Error, "64 MiB"):
            call(plugin, "observe", {"type": "prompt", "text": "x" * (64 << 20)})
        self.assertEqual(call(plugin, "observe", {"type": "prompt", "text": "Go on."})["turn"], 2)


class Soak(unittest.TestCase):
    def test_a_long_run_leaves_memory_flat(self) -> None:
        # With 3 MB to grow in, a leak of one allocation an event would trap.
        plugin = Plugin(compiled(max_pages=48))
        bodies = [
            '"type":"prompt","text":"No, that is never called."',
            '"type":"reply","text":"Good catch."',
            *(f'"type":"tool","name":"Edit","input":{{"file_path":"{name}.rs"}}' for name in "ab"),
            *(f'"type":"tool","name":"Read","input":{{"file_path":"{name}.rs"}}' for name in "abcd"),
            '"type":"tool","name":"Bash","input":{"command":"cargo test"}',
            '"type":"stop"',
        ]
        early = 0.0
        for number in range(400_000):
            session = "lasting" if number % 2000 < 1000 else f"s{number // 50}"
            plugin.call("observe", f'{{"session":"{session}","at":{number},{bodies[number % 10]}}}')
            if number % 100 == 0:
                self.assertRaises(Error, plugin.call, "observe", '{"type":"tool"}')
            if number == 200_000:
                early = peak_megabytes()
        self.assertLess(peak_megabytes() - early, 4)
        self.assertEqual(call(plugin, "observe", {"type": "stop", "session": "lasting"})["turn"], 20_000)


if __name__ == "__main__":
    unittest.main()
