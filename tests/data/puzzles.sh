#!/usr/bin/env bash
# Puzzles give the positions that pgn-extract finds, and the matches that their themes imply.
# Annotated games are read back by pgn-extract.
set -euo pipefail
trap 'echo "failed at line $LINENO"' ERR
data=$1
export WYL_CC=tcc PATH=$PATH:/usr/games

zstdcat "$data/puzzles/sample.csv.zst" >sample.csv
awk -F , 'NR > 1 { printf "[SetUp \"1\"]\n[FEN \"%s\"]\n\n%s *\n\n", $2, $3 }' sample.csv >sample.pgn
pgn-extract -s -Wepd sample.pgn 2>/dev/null | awk 'NF && seen++ { print $1, $2, $3 } !NF { seen = 0 }' >expected
wyl positions chess "$data/puzzles/sample.csv.zst" | cut -d ' ' -f 1-3 | cmp - expected

wyl scan chess/mate_in_1 sample.csv | sed -n 's/.* puzzle \(.*\), ply 0: .*(played)$/\1/p' >found
grep -w mateIn1 sample.csv | cut -d , -f 1 | sort >promised
test -s promised
test -z "$(sort found | comm -13 - promised)"

# A mate in one was played exactly where the game's next move has the sign for mate.
games=$data/games/lichess.pgn.zst
wyl scan chess/mate_in_1 "$games" --format json | python3 -c '
import json, sys
matches = [json.loads(line) for line in sys.stdin]
assert len(matches) == 637
for match in matches:
    proof, = match["proofs"]
    assert proof["first_move"].endswith("#"), match
    assert proof["played"] == ("#" in (match["next_move"] or "")), match'

for file in "$games" sample.csv; do
    wyl scan chess/mate_in_1 "$file" --format pgn | pgn-extract --quiet -w 100000 2>complaints >back.pgn
    test ! -s complaints
    count=$(wyl scan chess/mate_in_1 -c "$file")
    test "$(grep -o 'mate_in_1: ' back.pgn | wc -l)" = "$count"
    test "$(wyl scan chess/mate_in_1 -c back.pgn)" = "$count"
done
