#!/usr/bin/env bash
# chess/themes agrees with Lichess's labels on the development rows of popular.csv. The other rows,
# whose id has a CRC-32 that 3 divides, are held out.
set -euo pipefail

zstd -dc "$1/puzzles/popular.csv.zst" | python3 -c '
import sys, zlib
rows = sys.stdin.buffer
sys.stdout.buffer.write(next(rows))
sys.stdout.buffer.writelines(row for row in rows if zlib.crc32(row.split(b",")[0]) % 3)' >development.csv

wyl tag chess/themes development.csv --score | tee table
awk 'BEGIN { least["mean"] = 0.997; least["queensideAttack"] = least["intermezzo"] = 0.975 }
     NR > 1 && $NF + 0 < ($1 in least ? least[$1] : 0.985) { print $1, "is too low"; failed = 1 }
     END { exit failed || $1 != "mean" || $2 != 29731 }' table

head -n 1001 development.csv >some.csv
wyl tag chess/themes some.csv --slow | cmp - <(wyl tag chess/themes some.csv)
