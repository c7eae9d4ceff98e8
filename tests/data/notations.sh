#!/usr/bin/env bash
# The same games in different formats give the same positions, and the concepts of xiangqi and shogi
# agree with the reference evaluator.
set -euo pipefail
data=$1/variants
export WYL_CC=tcc

cmp <(wyl positions shogi "$data/shogi.csa.zst") <(wyl positions shogi "$data/shogi.usi.zst")

zstdcat "$data/reversi.pgn.zst" |
    awk '/^\[Event/ { print "" } /^[0-9]/ { printf "%s%s", tolower($2), tolower($3) }' >transcripts
wyl positions reversi transcripts >found
[[ $(wc -l <found) == 176346 ]]
wyl positions reversi "$data/reversi.pgn.zst" | cmp - found

wyl check "$ROOT"/domains/{xiangqi,shogi}/*.wyl
