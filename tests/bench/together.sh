# Eight concepts in one scan of lichess.pgn, against a scan for each.
file=$(unpacked games/lichess.pgn)
concepts=(knight_fork skewer mate_in_1 smothered_mate back_rank_mate double_check_mate fork skewer_attack)
together="wyl scan -c -j 1 chess/${concepts[0]} $(printf -- '--also chess/%s ' "${concepts[@]:1}") $file"
apart=:
for concept in "${concepts[@]}"; do
    apart+="; wyl scan -c -j 1 chess/$concept $file"
done
WYL_CC=cc eval "$apart; $together" >/dev/null
best_times "$together" "$apart"
ratio_row "Eight concepts in one scan" "${best[0]}" "${best[1]}" ms "eight scans" 2.5
