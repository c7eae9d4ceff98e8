# What reading a zstd file adds to a scan on all cores.
plain="wyl scan chess/knight_fork -c $(unpacked games/masters.pgn)"
packed="wyl scan chess/knight_fork -c $(printf %q "$DATA/games/masters.pgn.zst")"
expect 203 "$plain"
expect 203 "$packed"
best_times "$packed" "$plain"
ratio_row "Scan masters.pgn.zst" "${best[0]}" "${best[1]}" ms masters.pgn 0.67

# A file of many frames, against the plain scan plus libzstd's decoding shared among the cores.
for _ in {1..40}; do cat "$DATA/games/lichess.pgn.zst"; done >frames.pgn.zst
zstd -qdf frames.pgn.zst
plain="wyl scan chess/knight_fork -c frames.pgn"
expect 1960 "$plain.zst"
best_times "$plain.zst" "$plain" "zstd -t frames.pgn.zst"
ratio_row "Scan lichess.pgn.zst x 40" "${best[0]}" \
    "$(calculate "printf \"%.1f\", ${best[1]} + ${best[2]} / $(nproc)")" ms "plain + zstd" 0.91
rm frames.pgn
