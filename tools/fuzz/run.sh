#!/bin/sh
# Usage: fuzz/run.sh TARGET [SECONDS]
# Seeds the target's corpus from the test fixtures, then fuzzes it.
set -eu
cd "$(dirname "$0")"
target=${1:?name a target from fuzz/targets}
corpus=corpus/$target
fixtures=../../tests/fixtures
mkdir -p "$corpus"

case $target in
shell) cat ../../crates/calls/tests/calls/commands.txt seeds/shell.txt | split -l 1 - "$corpus/seed-" ;;
text) split -l 1 seeds/text.txt "$corpus/seed-" ;;
state) split -l 1 seeds/state.txt "$corpus/seed-" && cp $fixtures/formats/cursor-* "$corpus" ;;
log_demur) cp $fixtures/logs/events.jsonl $fixtures/formats/events-* "$corpus" ;;
log_*) cp $fixtures/logs/"${target#log_}"*.jsonl "$corpus" ;;
esac

# The fuzzed crates have no unsafe code of their own, so no sanitizer is needed, and stable Rust will do.
RUSTC_BOOTSTRAP=1 exec cargo fuzz run --sanitizer none --debug-assertions --release "$target" -- \
  -max_total_time="${2:-600}" -timeout=20 -print_final_stats=1
