"""Tells the box what a camera, or a board with sensors, has counted on the six windows.

    python count_bars.py http://PI-ADDRESS:8080 KEY 9 8 10 10 12 10

KEY is the `key` under `[web]` in the box's config.
"""

import json
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

box, key, *counts = sys.argv[1:]

seen = json.load(urlopen(f"{box}/api/status"))
step = {"step": "recount", "windows": list(map(int, counts)), "revision": seen["revision"]}
request = Request(f"{box}/api/steps", json.dumps(step).encode(), {"Authorization": f"Bearer {key}"})
try:
    print("The box now has", json.load(urlopen(request))["windows"])
except HTTPError as refusal:
    sys.exit(json.load(refusal)["error"])
