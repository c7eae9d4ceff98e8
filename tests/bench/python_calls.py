"""Prints the ms that the package takes for the positions on standard input, and how many are instances."""
import sys
import time

import wyl

tactic, positions = wyl.load("tactic.wyl"), sys.stdin.read().splitlines()
times = []
for _ in range(int(sys.argv[1]) + 1):  # the first round loads the compiled code
    began = time.perf_counter()
    verdicts = tactic.test_many(positions)
    times.append(time.perf_counter() - began)
print(f"{1000 * min(times):.1f}", verdicts.count(True))
