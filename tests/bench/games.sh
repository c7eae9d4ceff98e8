# Games that an engine has only as variants, and a tactic that wyl finds without making a move.

# fairy_perft GAME DEPTH
fairy_perft() {
    printf 'setoption name UCI_Variant value %s\nposition startpos\ngo perft %d\nquit\n' "$@" | fairy-stockfish
}

# race GAME DEPTH COUNT TARGET
race() {
    expect "$3" "wyl perft $1 $2"
    expect "$3" "fairy_perft $1 $2 | sed -n 's/^Nodes searched: //p'"
    best_times "wyl perft $1 $2" "fairy_perft $1 $2" "fairy_perft $1 1"
    ratio_row "Perft $2, $1" "${best[0]}" "$(calculate "print ${best[1]} - ${best[2]}")" ms \
        fairy-stockfish "$4"
}

race losalamos 7 37054801 10
race breakthrough 6 149264638 5

stones gomoku 15 21 120 2000 >gomoku.fen
wyl compile gomoku/double_threat -o double_threat.h
cc -O2 -I. "$ROOT/tests/programs/threats.c" -o threats
read -r found fast < <(./threats <gomoku.fen)

slow="wyl test --slow gomoku/double_threat <gomoku.fen" reading="wyl positions gomoku -c -j 1 gomoku.fen"
expect "$found" "$slow | grep -c true"
expect "$(wc -l <gomoku.fen)" "$reading"
best_times "$slow" "$reading"
ratio_row "gomoku/double_threat, a position" "$fast" \
    "$(calculate "printf \"%.0f\", (${best[0]} - ${best[1]}) * 1e6 / $(wc -l <gomoku.fen)")" ns "test --slow" 100
