#!/usr/bin/env bash
# Published move counts: the chess suite to depth 5, and every count of the other games.
set -u
data=$1 status=0

# agrees COUNT GAME DEPTH [POSITION]
agrees() {
    local count
    count=$(wyl perft "${@:2}" </dev/null)
    [[ $count == "$1" ]] && echo ok || echo "perft ${*:2}: $count, not $1"
}

check_chess() {
    local fields field depth count
    while IFS=';' read -ra fields || [[ ${fields[*]} ]]; do
        for field in "${fields[@]:1}"; do
            read -r depth count <<<"${field%$'\r'}"
            ((${depth#D} > 5)) || agrees "$count" chess "${depth#D}" "${fields[0]}"
        done
    done <"$data/perft/chess.epd"
}

check_games() {
    local game counts count depth
    while IFS=$'\t' read -r game _ counts _; do
        depth=0
        for count in $counts; do
            agrees "$count" "$game" $((++depth))
        done
    done < <(tail -n +2 "$data/perft/games.tsv")
}

# report CHECK LEAST: every count must agree, and there must be so many.
report() {
    $1 >results
    grep -vx ok results && status=1
    (($(grep -cx ok results) >= $2)) || { echo "$1: too few counts agree" && status=1; }
}

export WYL_CC=cc
report check_chess "$(grep -o ';D[1-5] ' "$data/perft/chess.epd" | wc -l)"
report check_games 55
exit $status
