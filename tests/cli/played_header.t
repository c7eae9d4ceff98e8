# A header builds a played line from positions or moves, and tests a concept at each ply.

$ strict='-Wall -Wextra -pedantic -Werror -I.'
$ run() { "$@" -DGAME=$game $strict "$ROOT/tests/programs/played.c" -o played && ./played < positions; }
$ game=chess
$ wyl compile "$ROOT/tests/programs/motif.wyl" -o motif.h
$ echo '1. e4 e6 2. d4 d5 3. e5 Be7 4. Nf3 Nh6 5. Bd3 O-O 6. h4 Nf5 7. a3 Nh6 8. Bxh7+ Kxh7 9. Ng5+ Kg8 10. Qh5 *' |
>     wyl positions chess > positions
$ run tcc -std=c99
ply 14
$ run gcc -std=c99 -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
ply 14
$ run clang++ -x c++ -std=c++11
ply 14
$ sed -i '2d;4,$d' positions; run tcc
no move leads to rnbqkbnr/pppp1ppp/4p3/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2

# Chains of jumps, and a board of several words.
$ game=checkers
$ echo 'use checkers concept motif played step(to: sq) played jump(over: sq)' > motif.wyl
$ wyl compile motif.wyl -o motif.h; cp motif.h checkers.h
$ echo '1. 11-15 22-18 2. 15x22 25x18 *' | wyl positions checkers > positions; run g++ -x c++
ply 1
$ game=gomoku
$ echo 'use gomoku concept motif back 1 played any(to: a) played any(to: b) holds a -east-> b' > motif.wyl
$ wyl compile motif.wyl -o motif.h
$ echo '1. h8 h9 2. n15 o15 *' | wyl positions gomoku > positions; run clang -std=c99
ply 3

# Headers of two games go together, and names must not collide.
$ printf '#include "%s.h"\n' motif checkers motif > both.c; gcc $strict -fsyntax-only both.c
$ echo 'use chess concept line played any' > line.wyl; wyl compile line.wyl -o line.h
wyl: error: the concept 'line' would be wyl_chess_line in C, as something else in the header is; rename it
[2]
$ echo 'use chess concept a played any concept a_at exists any' > at.wyl; wyl compile at.wyl -o at.h
wyl: error: the concept 'a_at' would be wyl_chess_a_at in C, as something else in the header is; rename it
[2]
