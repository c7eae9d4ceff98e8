# A built program against wyl itself with a warm cache, and the time that it takes to make one.
games=$(unpacked games/masters.pgn)
fork='4k3/1q6/3N4/8/8/8/8/6K1 b - -'

best_times "wyl build chess/knight_fork -o tuned" "WYL_CC=tcc wyl build chess/knight_fork -o instant"
limit_row "Build a program" "${best[0]}" ms 5000
limit_row "Build a program, libtcc alone" "${best[1]}" ms 100

expect true "./tuned test '$fork'"
best_times "./tuned test '$fork'"
limit_row "Built program, test one position" "${best[0]}" ms 2

wyl build chess/knight_fork --portable -o portable
scans=("wyl scan chess/knight_fork $games -c" ./{tuned,portable,instant}" scan $games -c")
for scan in "${scans[@]}"; do expect 203 "$scan"; done
best_times "${scans[@]}"
ratio_row "Built program, scan masters.pgn" "${best[1]}" "${best[0]}" ms "wyl scan" 0.9
ratio_row "Built program, --portable" "${best[2]}" "${best[0]}" ms "wyl scan" 0.4
ratio_row "Built program, libtcc alone" "${best[3]}" "${best[0]}" ms "wyl scan" 0.25
