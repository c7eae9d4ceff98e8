#!/usr/bin/env bash
# The library reaches its F1 against Lichess's themes, on the whole sample.
set -euo pipefail

"$ROOT/tests/bench/themes.py" "$1/puzzles/popular.csv.zst" "$1/puzzles/sample.csv.zst" --draws 0 | tee table
for target in fork=0.86 skewer=0.83 discoveredAttack=0.78 smotheredMate=0.99 backRankMate=0.97 doubleCheck=0.97; do
    awk -F'|' -v theme=" \`${target%=*}\` " -v least="${target#*=}" \
        '$2 == theme && $6 + 0 >= least { met = 1 } END { exit !met }' table
done
