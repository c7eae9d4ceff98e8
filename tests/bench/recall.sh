# A scan for mate within three moves that trains its own filter, against the exact scan.
scan="wyl scan chess/mate_within_3 $(unpacked games/lichess.pgn) --format csv"
WYL_CC=cc $scan | cut -d, -f 3-4 | sort >exact.txt
WYL_CC=cc $scan --recall 0.95 2>/dev/null | cut -d, -f 3-4 | sort >filtered.txt
expect 0 "comm -13 exact.txt filtered.txt | wc -l"

scan=${scan% --format csv}
rounds=3 best_times "$scan -c --recall 0.95" "$scan -c"
ratio_row "Scan for mate in three, --recall 0.95" "${best[0]}" "${best[1]}" ms "the exact scan" 5
limit_row "The instances that it misses" \
    "$(calculate "printf \"%.1f\", 100 - 100 * $(wc -l <filtered.txt) / $(wc -l <exact.txt)")" % 5
