# With vectors, a scan plays many games at once and reads again only those with a match or a fault.
# libtcc has no vectors and reads every game, so the two must print the same.

$ same() { WYL_CC=tcc wyl scan "$@" >plain 2>&1; echo $? >>plain
>          WYL_CC=cc wyl scan "$@" >filtered 2>&1; echo $? >>filtered; cmp plain filtered && wc -l <plain; }
$ quiet() { for ((i = 0; i < $1; i++)); do printf '[Event "%s"]\n\n%s *\n\n' "$i" "$2"; done; }

# Castling, en passant, promotion, and pieces that only their files or a pin tell apart.
$ game='1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Bb4 5. Nc3 O-O 6. Nge2 Nbd7 7. cxd8=N Rxd8 8. d4 a6 9. Ng3 a5 10. Ne4'
$ { quiet 900 "$game"; cat "$ROOT/examples/games.pgn"; echo; quiet 900 '1. d4 d5 2. c4'; } >games.pgn
$ same chess/knight_fork games.pgn
3

# A pinned piece, a move into check, a piece that could be either of two, and no such move.
$ for bad in '1. e4 e6 2. d4 Bb4+ 3. Nc3 a6 4. Nd5' '1. e4 e6 2. e5 Qg5 3. Ke2 a6 4. Ke3' \
>            '1. d4 d5 2. Nf3 a6 3. Nd2' '1. e5' '1. e4 d5 2. d5' '1. e4=Q' '1. N@f3' '1. Nbf3'; do
>     quiet 200 "$game"; quiet 1 "$bad"; done >faults.pgn
$ same chess/knight_fork faults.pgn
9

# Games that start from a FEN, with either side to move, and games on one line.
$ { for side in w b; do quiet 100 '1. Ke2' | sed "s|^\[Event.*|[FEN \"q3k3/8/8/3N4/8/8/8/4K3 $side\"]|"; done
>   echo '[FEN "q3k3/8/8/3N4/8/8/8/4K3 w"] 1. Nc7+ *'; } >starts.pgn
$ same chess/knight_fork starts.pgn
102
$ { yes 'startpos moves e2e4 e7e5 g1f3' | head -n 300; echo 'startpos moves e2e4 e2e4'
>   echo 'q3k3/8/8/3N4/8/8/8/4K3 w moves Nc7+'; echo 'q3k3/2N5/8/8/8/8/8/4K3 b'; } >lines.txt
$ same chess/knight_fork lines.txt
4

# A jump that is passed up, one that stops short, and one with the wrong route.
$ game='1. 11-15 22-18 2. 15x22 25x18 3. 12-16 18-14 4. 9x18 23x14 5. 10x17 21x14'
$ for bad in '1. 11-15 22-18 2. 9-13' '1. 11-15 22-18 2. 15x29' '1. 11-15 22-18 2. 15x24x22' \
>            '1. 9-14 22-18 2. 5-9 25-22 3. 11-16 18-15 4. 10x19 24x15 5. 7-11 22-18 6. 16-19 23x16'; do
>     quiet 200 "$game"; quiet 1 "$bad"; done >faults.pdn
$ same checkers/trap faults.pdn
5
