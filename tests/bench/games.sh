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

# Stones fall at random, by turns. The rules refuse a board on which the side to move has won.
awk 'BEGIN {
    srand(1)
    for (n = 0; n < 2000; n++) {
        delete at; stones = 21 + n % 100; text = ""
        for (i = 0; i < stones; i++) {
            do square = int(rand() * 225); while (square in at)
            at[square] = i % 2 ? "o" : "x"
        }
        for (i = 0; i < 225; i++) text = text (i && i % 15 == 0 ? "/" : "") (i in at ? at[i] : ".")
        while (match(text, /\.+/)) sub(/\.+/, RLENGTH, text)
        print text, stones % 2 ? "o" : "x"
    }
}' | { wyl positions gomoku 2>/dev/null || true; } >gomoku.fen
copies=100 positions=$(wc -l <gomoku.fen)
for ((copy = 0; copy < copies; copy++)); do cat gomoku.fen; done >gomoku_many.fen

slow="wyl test --slow gomoku/double_threat <gomoku.fen" fast="wyl scan gomoku/double_threat -c -j 1 gomoku_many.fen"
expect $((copies * $(WYL_CC=cc eval "$slow" | grep -c true))) "$fast"
best_times "$fast" "$slow"
ratio_row "gomoku/double_threat, a position" \
    "$(calculate "printf \"%.0f\", ${best[0]} * 1e6 / $positions / $copies")" \
    "$(calculate "printf \"%.0f\", ${best[1]} * 1e6 / $positions")" ns "test --slow" 100
