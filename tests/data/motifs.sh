#!/usr/bin/env bash
# Motifs are learned from real puzzles and games.
set -euo pipefail
trap 'echo "failed at line $LINENO"' ERR
data=$1

python3 -B "$ROOT/tests/bench/motifs.py" "$data"/puzzles/{popular,sample}.csv.zst --only fork anastasiaMate | tee table
test "$(awk -F '|' '$2 ~ /`/ && $3 >= 0.85' table | wc -l)" = 2

# From three games of the Greek gift, wyl finds the games whose text has the same three moves.
zstdcat "$data/games/masters.pgn.zst" | tr -d '\r' >masters.pgn
awk '/^\[Event / { game++ } game == 592 || game == 1194 || game == 13244' masters.pgn |
    sed 's/Bxh7+/& { Greek gift }/' >three.pgn
wyl learn chess greek_gift three.pgn --played -o gift.wyl
tr '\n' ' ' <masters.pgn | sed -E 's/[0-9]+\.//g; s/ +/ /g' |
    grep -oE 'Bxh7\+? Kxh7 N[a-h1-8]?x?g5|Bxh2\+? Kxh2 N[a-h1-8]?x?g4' | wc -l >expected
wyl scan gift.wyl masters.pgn --count | diff - expected

# Mates are learned from bare positions, with no facts.
python3 -B "$ROOT/tests/bench/themes.py" "$data"/puzzles/{popular,sample}.csv.zst --no-facts --bare --draws 5 \
    --near-misses 1000 --background 0 --noise 60 --theme smotheredMate --theme backRankMate | tee table
test "$(awk -F '|' '$2 ~ /`/ && $7 >= 0.9' table | wc -l)" = 2
