# Whole commands, each run with an empty cache.

# lesson GAME NAME [OPTION...]
lesson() {
    local examples=$ROOT/domains/$1/$2.fen position
    position=$(grep -v '^#' "$examples" | head -n 1)
    expect true "WYL_CC=tcc wyl test $1/$2 '$position'"
    best_times "cold learn $1 $2 '$examples' ${*:3}" "cold test $1/$2 '$position'"
    limit_row "Learn $1/$2, cache empty" "${best[0]}" ms 100
    limit_row "Test one position for $2, cache empty" "${best[1]}" ms 25
}

lesson checkers trap
lesson checkers trap_in_2 --use checkers/trap
lesson chess knight_fork
lesson chess skewer
