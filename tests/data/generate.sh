#!/usr/bin/env bash
# `wyl generate` against the counts and lists that independent programs computed.
set -euo pipefail
data=$1

# usage: expect ANSWER COMMAND...
expect() {
    local answer=$1
    shift
    diff <(echo "$answer") <("$@")
}

# The valid positions and the instances of a scope, with each side to move.
by_side() {
    wyl generate "$@" --tally | awk -F'\t' '{ valid[$2] += $3; found[$2] += $4 }
        END { print valid["white"], found["white"], valid["black"], found["black"] }'
}

expect "7092 73 7092 73" by_side checkers/trap --pieces 2
expect "7092 54 7092 54" by_side checkers/trap_in_2 --pieces 2
expect "268316 3855 268316 3855" by_side checkers/trap --pieces 3
for concept in trap trap_in_2; do
    cmp <(wyl generate "checkers/$concept" --pieces 3 | sort) \
        <(wyl positions checkers "$data/truth/$concept.txt" | sort)
done

# No independent program counted the valid positions with Black to move.
but_third() { by_side "$@" | cut -d' ' -f1,2,4; }
expect "8952608 58432 0" but_third chess/knight_fork --material KQvKN
expect "8952608 17040 0" but_third chess/skewer --material KQvKB
expect "8952608 44296 0" but_third chess/skewer --material KQvKR
expect 58432 wyl generate chess/knight_fork --material KQvKN -c

expect "163328 124960 168024 97604" by_side chess/kpk_win --material KPvK
expect "10780728 0 12535256 445668" by_side chess/krkn_lost_2 --material KRvKN
expect "10780728 3791148 12535256 0" by_side chess/krkn_lost_3 --material KRvKN
