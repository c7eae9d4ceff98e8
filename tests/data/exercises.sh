#!/usr/bin/env bash
# Solutions in real games are legal, and never pass up a mate in one. Filters keep what they say.
# Puzzle rows have the themes that `wyl tag` gives them. Fairy-Stockfish follows other notations.
set -euo pipefail
trap 'echo "failed at line $LINENO"' ERR
data=$1
export WYL_CC=tcc PATH=$PATH:/usr/games

zstdcat "$data/games/lichess.pgn.zst" | awk '/^\[Event / { game++ } game <= 100' >games.pgn
scan() { wyl scan chess/fork --also chess/mate_within_2 games.pgn "$@"; }

scan --format study >study.pgn
chapters=$(grep -c '^\[FEN ' study.pgn)
((chapters > 60))
[[ $(pgn-extract -s study.pgn 2>/dev/null | grep -c '^\[FEN ') == "$chapters" ]]
wyl scan chess/mate_in_1 study.pgn --format json >mates.json

scan --format json >all.json
scan --format json --missed --where 'WhiteElo>=1500' --limit 10 >some.json
python3 - <<'END'
import json
mates, matches, some = ([json.loads(line) for line in open(f"{name}.json")] for name in ("mates", "all", "some"))
later = [m for m in mates if m["ply"] > 0 and m["next_move"]]
assert len(later) > 10 and all(m["next_move"].endswith("#") for m in later)
for match in matches:
    for proof in match["proofs"]:
        assert proof["solution"][0] == proof["first_move"] and len(proof["solution"]) % 2, match
        assert (proof["outcome"] is None) == (match["next_move"] is None), match
        assert proof["outcome"] != "missed" or "#" not in match["next_move"], match
wanted = [m for m in matches
          if int(m["tags"]["WhiteElo"]) >= 1500 and any(p["outcome"] == "missed" for p in m["proofs"])]
assert [m["position"] for m in some] == [m["position"] for m in wanted[:10]] and len(some) == 10
END

scan --format puzzles >puzzles.csv
wyl tag chess/themes puzzles.csv | tail -n +2 | cmp - <(tail -n +2 puzzles.csv | cut -d , -f 1,8)
(($(wc -l <puzzles.csv) == chapters + 1))

# The engine's every move must be legal, or the scan fails. Long scans span many parts of a chunk.
confirm() { wyl scan gain.wyl "$@" --engine fairy-stockfish --nodes 200 --limit 15 --format puzzles; }
for file in chess960.pgn crazyhouse.pgn xiangqi.pgn shogi.usi; do
    echo "use ${file%.*} concept gain exists any goal lose_material" >gain.wyl
    confirm "$data/variants/$file.zst" -j 3 >three.csv
    (($(wc -l <three.csv) == 16))
    wyl positions "${file%.*}" three.csv >/dev/null
done
confirm "$data/variants/shogi.usi.zst" -j 1 | cmp - three.csv
