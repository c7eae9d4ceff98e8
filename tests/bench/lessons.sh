# Lessons of king and rook against king, with the concept for one move less as a goal and without it.
awk -f "$ROOT/tests/data/krkopt.awk" "$DATA/uci/krkopt.data" >krk.tsv

# lesson MOVES: writes 20 positions that are mated in so many, and prints the command that learns them.
lesson() {
    awk -F'\t' -v n="$1" '$2 == n && ++seen % 3 == 0 && seen <= 60 { print $1 }' krk.tsv >"krk_$1.fen"
    echo "use chess concept sooner material KRvK suffers mate within $(($1 - 1))" >"sooner_$1.wyl"
    echo "wyl learn chess mated krk_$1.fen"
}

nine="$(lesson 9) --use sooner_9.wyl"
expect "    goal   sooner" "$nine 2>/dev/null | grep goal"
best_times "cold ${nine#wyl }"
limit_row "Learn mate in nine from mate in eight, uncached" "${best[0]}" ms 3000

for moves in 3 4 5; do
    plain="$(lesson $moves) --depth $((2 * moves))"
    best_times "$(lesson $moves) --use sooner_$moves.wyl" "$plain"
    ratio_row "Learn mate in $moves with --use" "${best[0]}" "${best[1]}" ms "without" 1
done
