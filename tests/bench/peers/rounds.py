"""How a peer takes turns with Eddy: each line on its standard input asks for one timed round."""
import json
import sys
import time


def serve(work, repeats=1, report=dict):
    print("RESULT {}", flush=True)
    for _ in sys.stdin:
        start = time.perf_counter()
        for _ in range(repeats):
            work()
        milliseconds = 1000 * (time.perf_counter() - start) / repeats
        print("RESULT", json.dumps({"milliseconds": milliseconds, **report()}), flush=True)
