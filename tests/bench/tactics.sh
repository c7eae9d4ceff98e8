# Six tactics of the library, against pgn-extract, which only checks the moves of games.

names=(fork skewer_attack discovered_attack smothered_mate back_rank_mate double_check_mate)
games=$(unpacked games/masters.pgn)

# A puzzle that is cut to two moves gives the position that it poses, and one more.
awk -F, -v OFS=, 'NR > 1 { split($3, moves, " "); $3 = moves[1] " " moves[2] } 1' \
    "$(unpacked puzzles/sample.csv)" | wyl positions chess | awk 'NR == 1 { print "FEN" } NR % 2' >posed.csv
wyl positions chess posed.csv | awk 'NR % 10 == 0' >checked.fen

for name in "${names[@]}"; do
    scan="wyl scan chess/$name -c -j 1"
    expect "$(wyl test "chess/$name" --slow <checked.fen | grep -c true)" "$scan checked.fen"
    best_times "pgn-extract -s -r $games" "$scan $games"
    ratio_row "Scan masters.pgn for $name" "${best[1]}" "${best[0]}" ms pgn-extract 4
done

# The limit is 33 us where pgn-extract takes 0.6 us a move, and is scaled to this machine.
scan="wyl scan chess/${names[0]} $(printf -- '--also chess/%s ' "${names[@]:1}") posed.csv -c -j 1"
WYL_CC=cc $scan >/dev/null
best_times "pgn-extract -s -r $games" "$scan"
moves=$(($(wyl positions chess -c "$games") - $(grep -c '^\[Event ' "$games")))
limit_row "All six, for each puzzle" \
    "$(calculate "printf \"%.1f\", 1000 * ${best[1]} / ($(wc -l <posed.csv) - 1)")" us \
    "$(calculate "printf \"%.1f\", 33 / 0.6 * 1000 * ${best[0]} / $moves")"
