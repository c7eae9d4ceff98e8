#!/usr/bin/env python3
"""Learns each of 24 motifs unattended, and prints its F1 against Lichess as a Markdown table.

The game is chess with other names for itself and its pieces, and with its facts and all below them
removed. A row of POPULAR is held out if the CRC-32 of its id is a multiple of 3. Lessons draw only
on the others. `wyl` and `zstd` must be on the PATH.
"""
import argparse
import csv
import os
import random
import statistics
import subprocess
import tempfile
import zlib
from pathlib import Path

from themes import has_theme, output_of, plain_chess, read_rows

MOTIFS = """fork skewer discoveredAttack pin trappedPiece doubleCheck deflection attraction intermezzo
xRayAttack interference clearance capturingDefender sacrifice hangingPiece quietMove advancedPawn
smotheredMate backRankMate anastasiaMate hookMate arabianMate bodenMate dovetailMate""".split()
OTHER_ROWS = 3000


def write_rows(path, rows):
    with open(path, "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def learn(motif, rows, examples):
    """Adds a concept to MOTIF.wyl, and returns the seconds of CPU and the megabytes that it took."""
    rows = random.Random(motif).sample(rows, len(rows))
    write_rows("lesson.csv", [row for row in rows if has_theme(row, motif)][:examples] +
               [row for row in rows if not has_theme(row, motif)][:OTHER_ROWS])
    command = ["wyl", "learn", "plain.wyl", motif, "lesson.csv", "--theme", motif, "-o", f"{motif}.wyl"]
    _, _, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def f1(motif, path):
    """A lesson that gave no rule scores 0."""
    if not Path(f"{motif}.wyl").exists():
        return 0.0
    score = output_of(["wyl", "tag", f"{motif}.wyl", path, "--score"]).split()[-1]
    return 0.0 if score == "-" else float(score)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("popular", type=os.path.abspath)
    parser.add_argument("sample", type=os.path.abspath)
    parser.add_argument("--examples", type=int, default=100)
    parser.add_argument("--only", nargs="+", default=MOTIFS, metavar="THEME")
    options = parser.parse_args()
    lessons, held_out = [], []
    for row in read_rows(options.popular):
        (lessons if zlib.crc32(row["PuzzleId"].encode()) % 3 else held_out).append(row)

    print("| Theme | Held out | Sample | CPU, s | MB |\n|---|---|---|---|---|")
    results = []
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("plain.wyl").write_text(plain_chess())
        write_rows("held_out.csv", held_out)
        for motif in options.only:
            cost = learn(motif, lessons, options.examples)
            results.append((f1(motif, "held_out.csv"), f1(motif, options.sample), *cost))
            print("| `{}` | {:.3f} | {:.3f} | {:.1f} | {:.0f} |".format(motif, *results[-1]), flush=True)
    print("| Mean | {:.3f} | {:.3f} | {:.1f} | {:.0f} |".format(*map(statistics.mean, zip(*results))))


if __name__ == "__main__":
    main()
