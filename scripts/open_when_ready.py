"""Opens a page in the browser once Rasa serves it."""

import sys
import time
import webbrowser

import httpx

for _ in range(180):
    try:
        httpx.get(sys.argv[1], trust_env=False).raise_for_status()
    except httpx.HTTPError:
        time.sleep(1)
    else:
        print(f"The inspector is at {sys.argv[1]}")
        webbrowser.open(sys.argv[1])
        break
