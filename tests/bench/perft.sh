# Chess perft against Stockfish's. The time that Stockfish takes to start is subtracted.

# stockfish_perft FEN DEPTH
stockfish_perft() { printf 'position fen %s\ngo perft %d\nquit\n' "$1" "$2" | stockfish; }

# race NAME FEN DEPTH COUNT
race() {
    expect "$4" "wyl perft chess $3 '$2'"
    expect "$4" "stockfish_perft '$2' $3 | sed -n 's/^Nodes searched: //p'"
    best_times "wyl perft chess $3 '$2'" "stockfish_perft '$2' $3" "stockfish_perft '$2' 1"
    ratio_row "Perft $3, $1" "${best[0]}" "$(calculate "print ${best[1]} - ${best[2]}")" ms stockfish 7
}

race start "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1" 6 119060324
race Kiwipete "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1" 5 193690690
