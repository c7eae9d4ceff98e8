# What reading a zstd file adds to a scan on all cores.
plain="wyl scan chess/knight_fork -c $(unpacked games/masters.pgn)"
packed="wyl scan chess/knight_fork -c $(printf %q "$DATA/games/masters.pgn.zst")"
expect 203 "$plain"
expect 203 "$packed"
best_times "$packed" "$plain"
limit_row "Scan masters.pgn.zst, over masters.pgn" "$(calculate "printf \"%.2f\", ${best[0]} / ${best[1]}")" times 1.5
