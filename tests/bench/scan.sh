# Scans of uncompressed games for the knight fork, against pgn-extract, which only checks the moves.

# race NAME FILE FORKS
race() {
    local scan="wyl scan chess/knight_fork $2 -c"
    expect "$3" "$scan"
    best_times "pgn-extract -s -r $2" "$scan -j 1" "$scan -j 2" "WYL_CC=tcc $scan -j 1"
    ratio_row "Scan $1, one thread" "${best[1]}" "${best[0]}" ms pgn-extract 40
    ratio_row "Scan $1, two threads" "${best[2]}" "${best[0]}" ms pgn-extract 36
    ratio_row "Scan $1, one thread, libtcc alone" "${best[3]}" "${best[0]}" ms pgn-extract 6
}

race masters.pgn "$(unpacked games/masters.pgn)" 203

for _ in {1..20}; do cat "$(unpacked games/lichess.pgn)"; done >lichess20.pgn
race "lichess.pgn x 20" lichess20.pgn $((49 * 20))
