#!/usr/bin/env bash
# Tic-tac-toe and connect four, against others' solutions.
set -u
data=$1 status=0
export WYL_CC=cc

# expect WHAT WANTED GOT
expect() { [[ $2 == "$3" ]] || { echo "$1: $3, not $2" && status=1; }; }

# Turns lines of `x`, `o` and `.`, with their slashes and side, into positions.
runs() { awk '{ while (match($0, /\.+/)) sub(/\.+/, RLENGTH); print }'; }

# Every way to fill the board in which the sides have taken turns. The rules reject the rest.
printf '%s\n' {x,o,.}{x,o,.}{x,o,.}/{x,o,.}{x,o,.}{x,o,.}/{x,o,.}{x,o,.}{x,o,.} |
    awk '{ lead = gsub(/x/, "x") - gsub(/o/, "o"); if (lead == 0 || lead == 1) print $0, lead ? "o" : "x" }' |
    runs | wyl positions tictactoe 2>/dev/null >reachable
expect "reachable positions" 5478 "$(wc -l <reachable)"

cat >solved.wyl <<'END'
use tictactoe
concept lost_0 goal loss
concept won_1  exists place goal loss
concept lost_2 holds lost_0 or forall place holds won_1
concept won_3  exists place holds lost_2
concept lost_4 holds lost_0 or forall place holds won_3
concept won_5  exists place holds lost_4
concept over   holds no move
END
wyl test solved.wyl <reachable >verdicts
expect "lost in 0, won in 1, and so on to 5; drawn" "942 2358 508 356 124 122 1068" "$(
    awk '{ for (i = 1; i <= 6 && $i != "true"; i++); n[i]++ }
         END { print n[1], n[2], n[3], n[4], n[5], n[6], n[7] }' verdicts
)"

# The final boards, each with whether x has won.
paste reachable verdicts | awk '$9 == "true" { print $1, $2 == "o" && $3 == "true" }' | sort >ours
tail -n +2 "$data/uci/tic-tac-toe.data" | tr -d '\r' | tr b . |
    awk -F, 'NF { print $1 $2 $3 "/" $4 $5 $6 "/" $7 $8 $9, $10 ~ /^pos/ }' | runs | sort >theirs
expect "final boards" 958 "$(wc -l <theirs)"
cmp ours theirs || status=1

# A row's columns become a position, and its score says within how many plies the mover wins.
awk 'NF {
    delete at; delete height; stones = length($1)
    for (i = 0; i < stones; i++) { file = substr($1, i + 1, 1); at[file, ++height[file]] = i % 2 ? "o" : "x" }
    for (rank = 6; rank > 0; rank--) {
        for (file = 1; file <= 7; file++) printf "%s", ((file, rank) in at ? at[file, rank] : ".")
        printf (rank > 1 ? "/" : stones % 2 ? " o\n" : " x\n")
    }
    print ($2 > 0 ? 2 * (22 - $2 - int(stones / 2)) - 1 : 99) >"plies"
}' "$data"/connect4/*.txt | runs >rows
expect "connect-four rows" 2000 "$(wc -l <rows)"
for plies in 3 5 7; do
    awk -v most=$plies '{ print ($1 <= most ? "true" : "false") }' plies >wanted
    grep -q true wanted && wyl test connect4/wins_within_$plies <rows | cmp - wanted || status=1
done
exit $status
