# The time for a position of a checkers game, against that for a position of a chess game.
chess="wyl scan chess/knight_fork $(unpacked games/masters.pgn) -c -j 1"
checkers="wyl scan checkers/trap $(unpacked games/oca.pdn) -c -j 1"

expect 203 "$chess"
expect "$(WYL_CC=tcc $checkers)" "$checkers"
best_times "$checkers" "$chess"

# nanoseconds MS POSITIONS
nanoseconds() { calculate "printf \"%.1f\", $1 * 1e6 / $2"; }
ratio_row "Scan oca.pdn, one thread, a position" "$(nanoseconds "${best[0]}" 1180717)" \
    "$(nanoseconds "${best[1]}" 2584942)" ns "wyl on PGN" 1
