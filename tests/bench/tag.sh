# Every theme of the library, against the time that pgn-extract takes to check 7 moves.

games=$(unpacked games/masters.pgn)
puzzles=$(unpacked puzzles/sample.csv)

head -n 1001 "$puzzles" >checked.csv
expect "$(wyl tag chess/themes --slow checked.csv)" "wyl tag chess/themes -j 1 checked.csv"

best_times "pgn-extract -s -r $games" "wyl tag chess/themes -j 1 $puzzles"
moves=$(($(wyl positions chess -c "$games") - $(grep -c '^\[Event ' "$games")))
limit_row "Tag with every theme, for each puzzle" \
    "$(calculate "printf \"%.2f\", 1000 * ${best[1]} / ($(wc -l <"$puzzles") - 1)")" us \
    "$(calculate "printf \"%.2f\", 7 * 1000 * ${best[0]} / $moves")"
