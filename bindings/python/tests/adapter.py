"""The package's `play` behind the engine protocol, for `tilefall fuzz`."""

import json
import sys

import tilefall

total = 0
for request in map(json.loads, sys.stdin):
    level = {**request, "total": total if request["ply"] else 0}
    reply = tilefall.play(level, request["move"])
    total = reply.get("total", 0)
    print(json.dumps(reply), flush=True)
