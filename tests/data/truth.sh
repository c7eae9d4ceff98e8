#!/usr/bin/env bash
# The shipped concepts against answers that other programs computed: every row of truth/chess.tsv,
# and every checkers position of up to three pieces. The test interpreter, libtcc, gcc and clang must
# all give them.
set -euo pipefail
data=$1

# Every placing of one to three pieces with no man on its crowning row, with either side to move.
checkers_positions() {
    awk 'function place(from, left, white, black,    s) {
             if (left < 3) print "B:W" substr(white, 2) ":B" substr(black, 2) "\n" \
                                 "W:W" substr(white, 2) ":B" substr(black, 2)
             for (s = from; left > 0 && s <= 32; s++) {
                 if (s > 4) place(s + 1, left - 1, white "," s, black)
                 if (s < 29) place(s + 1, left - 1, white, black "," s)
                 place(s + 1, left - 1, white ",K" s, black)
                 place(s + 1, left - 1, white, black ",K" s)
             }
         }
         BEGIN { place(1, 3, "", "") }'
}

# usage: agree POSITIONS EXPECTED CONCEPT...
agree() {
    local positions=$1 expected=$2 concept
    shift 2
    for concept; do echo "use $concept"; done >all.wyl
    for concept; do echo "concept is_${concept#*/} holds ${concept#*/}"; done >>all.wyl
    wyl test --slow all.wyl <"$positions" | cmp - "$expected"
    for compiler in tcc gcc clang; do
        WYL_CC=$compiler wyl test all.wyl <"$positions" | cmp - "$expected"
    done
}

zstd -dc "$data/truth/chess.tsv.zst" | tail -n +2 >chess.tsv
cut -f1 chess.tsv >chess.fen
cut -f2- chess.tsv | sed 's/0/false/g; s/1/true/g' >chess.expected
test "$(wc -l <chess.fen)" = 251028
agree chess.fen chess.expected chess/knight_fork chess/skewer chess/mate_in_1 chess/mate_within_2

checkers_positions | wyl positions checkers >checkers.fen
test "$(sort -u checkers.fen | wc -l)" = 536632
for concept in trap trap_in_2; do
    wyl positions checkers "$data/truth/$concept.txt" >listed
    awk 'NR == FNR { listed[$0]; next } { print $0 in listed ? "true" : "false" }' \
        listed checkers.fen >"$concept"
    test "$(grep -c true "$concept")" = "$(wc -l <"$data/truth/$concept.txt")"
done
paste trap trap_in_2 >checkers.expected
agree checkers.fen checkers.expected checkers/trap checkers/trap_in_2
