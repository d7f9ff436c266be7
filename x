#!/bin/sh
# Every development task. `./x help` lists them; the code is in tools/.
command -v node >/dev/null || { echo "./x needs Node 20 or later: https://nodejs.org" >&2; exit 1; }
exec node "$(dirname "$0")/tools/main.mjs" "$@"
