#!/usr/bin/env bash
# Learning from crowded, real positions: in each of 20 seeded draws, five knight forks of
# truth/chess.tsv must teach a concept that finds at least 99% of the others, and little else.
set -euo pipefail

zstd -dc "$1/truth/chess.tsv.zst" >chess.tsv
awk -F'\t' '$2 == 1 { print $1 }' chess.tsv >forks.fen
awk -F'\t' '$2 == 0 && ($3 == 1 || NR % 25 == 0) { print $1 }' chess.tsv >others.fen
test "$(wc -l <forks.fen)" = 1106

for seed in $(seq 20); do
    # Park and Miller's generator, which gives the same draw in every awk.
    awk -v x=$((seed * 48271)) '{ x = x * 16807 % 2147483647; printf "%d\t%s\n", x, $0 }' forks.fen |
        sort -n | cut -f2 >shuffled.fen
    head -n 5 shuffled.fen | wyl learn chess fork --depth 2 >fork.wyl 2>log || { cat log; exit 1; }
    found=$(tail -n +6 shuffled.fen | wyl scan -c fork.wyl)
    wrong=$(wyl scan -c fork.wyl others.fen || test $? = 1)
    echo "draw $seed finds $found of 1101 forks, and $wrong of $(wc -l <others.fen) others"
    ((100 * found >= 99 * 1101 && wrong <= 11))
done
