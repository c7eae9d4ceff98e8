# wyl for ARM64 answers as $NATIVE does, which is wyl for this machine. `make test-arm64` runs this.

$ od -An -j 18 -N 1 -tu1 "$OUT/wyl" | xargs  # the ELF header's number for ARM64
183
$ same() { WYL_CC=tcc "$NATIVE" "$@" < positions &> native || cat native; wyl "$@" < positions &> arm64; cmp native arm64; }
$ games=$ROOT/examples/games.pgn
$ "$NATIVE" positions chess "$games" "$ROOT"/domains/chess/{knight_fork,skewer}.fen > positions

# libtcc's code for ARM64. Published counts, on boards of one word and of two.
$ for trial in 'xiangqi 3' 'shogi 3' 'draughts 6' 'reversi 7' 'atomic 4' 'crazyhouse 4'; do wyl perft $trial; done
79666
25470
167140
55092
197326
197281

# Verdicts and scans, also in several threads and from compressed input.
$ echo 'k7/8/2K5/8/8/8/8/7R w - -' >> positions
$ for concept in skewer mate_within_2; do same test chess/$concept; sort -u arm64 | xargs; done
false true
false true
$ for concept in gomoku/open_four hex/fork xiangqi/horse_fork shogi/gold_on_head; do
>     same scan $concept "$ROOT/domains/$concept.fen"; [[ -s arm64 ]] || echo $concept
> done
$ for copy in {1..400}; do cat "$games"; echo; done | zstd -q > many.pgn.zst
$ same scan chess/knight_fork --also chess/skewer many.pgn.zst --format fen -j 3; wc -l < arm64
800
$ same scan chess/knight_fork "$games" --format json; wc -l < arm64
2
$ same generate checkers/trap --pieces 3 -j 3; wc -l < arm64
7710

# The compiled rules of games of every kind agree with the reference evaluator.
$ for game in archers bridges flips hops; do same check "$ROOT/tests/games/$game.wyl"; done

# Learning from examples and from played moves, and training a network in floating point.
$ same learn chess knight_fork "$ROOT/domains/chess/knight_fork.fen"; grep -c '^concept' arm64
1
$ { echo PuzzleId,FEN,Moves,Themes
>   for white in {a,b,c,d,e,f,g,h}; do for black in a7a6, d7d5, e7e5, h7h5, b8c6,leap g8f6,leap; do
>       echo "$white${black%,*},$(head -n 1 positions),${white}2${white}4 $black"; done; done; } > puzzles.csv
$ same learn chess leap puzzles.csv --theme leap; grep played arm64
    played move(piece: knight)
$ weights() { WYL_CC=tcc "$1" compile checkers/trap --pieces 2 --method backprop 2> /dev/null | sed -n '/const int16_t/,/};/p'; }
$ weights wyl > arm64; weights "$NATIVE" | cmp - arm64; [[ -s arm64 ]]

# Headers give the same answers. Their terms may come in another order, as C's arguments do.
$ for concept in chess/knight_fork xiangqi/horse_fork; do
>     wyl compile $concept -o made.h; "$NATIVE" positions ${concept%/*} "$ROOT/domains/${concept%/*}"/*.fen > examples
>     gcc -I. -DHEADER='"made.h"' -DGAME=wyl_${concept%/*} -DCONCEPT=${concept#*/} "$ROOT/tests/programs/verdicts.c" -o verdicts
>     ./verdicts < examples | tee answers | cmp - <("$NATIVE" test --slow $concept < examples); sort -u answers | xargs
> done
false true
false true
$ same compile integration/odd_cosine

# gcc's code, in which NEON runs the guards and replays many games at once.
$ quiet() { yes '[Event "?"] 1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Bb4 5. Nc3 O-O 6. Nge2 Nbd7 7. cxd8=N Rxd8 *' | head -n 900; }
$ { quiet; cat "$games"; echo; quiet; } > quiet.pgn
$ WYL_CC=cc same scan chess/knight_fork quiet.pgn; wc -l < arm64
2
$ aarch64-linux-gnu-objdump -d $(find "$XDG_CACHE_HOME" -name '*.so') | grep -q 'shl.*\.2d'

# A standalone program that libtcc links, and one that gcc links.
$ wyl build chess/knight_fork -o by_tcc; $EMULATOR by_tcc perft 3; $EMULATOR by_tcc scan "$games" --format fen
8902
rnb1kb1r/1pN1pppp/p4n2/3q4/8/8/PPPP1PPP/R1BQKBNR b KQkq - 0 5
r1bqkbnr/pppp1ppp/8/8/3QP3/P4N2/1Pn2PPP/RNB1KB1R w KQkq - 0 6
$ WYL_CC=cc wyl build tictactoe/fork -o by_gcc; $EMULATOR by_gcc perft 9
127872

# A kernel with pages of 64 kB refuses to protect any other address. QEMU does not, so this reads its log.
$ QEMU_PAGESIZE=65536 QEMU_STRACE=1 wyl perft tictactoe 2 2> calls
72
$ sed -n 's/.*mprotect(0x[0-9a-f]*\(....\),.*PROT_EXEC.*/\1/p' calls | uniq -c | awk '{ print ($1 > 1), $2 }'
1 0000
