# A position with more moves than the limit is one error, with its place, and the run goes on.
$ cp "$ROOT"/tests/faults/many_moves.* .
$ crowded=$(head -n 1 many_moves.fen) sparse=$(tail -n 1 many_moves.fen)
$ brief() { "$@" 2>&1 | sed 's/moves, or answers.*/moves .../'; return "${PIPESTATUS[0]}"; }
$ printf '%s\n' "$sparse" "$crowded" "$sparse" | brief wyl scan many_moves.wyl
(standard input):1: 9/9/9/9/9/9/9/xo7/o8 x ; a2-c2
(standard input):2: error: 'stuck' is unknown here: a position has more than 1000000 moves ...
(standard input):3: 9/9/9/9/9/9/9/xo7/o8 x ; a2-c2
[2]
$ brief wyl test many_moves.wyl < many_moves.fen
(standard input):1: error: a position has more than 1000000 moves ...
error
true
[2]
$ brief wyl test --slow many_moves.wyl "$crowded" "$sparse"
wyl: error: position '1o1o1o1o1/ooooooooo/1o1o1o1o1/ooooooooo/1o1oxo1o1/ooooooooo/1o1o1o1o1/ooooooooo/1o1o1o1o1 x': a position has more than 1000000 moves ...
error
true
[2]
$ brief wyl verify many_moves.wyl many_moves.fen | grep -v ^reference
many_moves.fen:1: error: a position has more than 1000000 moves ...
stuck: 1 true, 0 false, 1 unknown; 0 differ

# So is a move that cannot be found among so many.
$ printf '[FEN "%s"]\n\n1. %s *\n\n' "$crowded" e5-e7 "$sparse" a2-c2 > games.pgn
$ brief wyl positions many_moves.wyl games.pgn
1o1o1o1o1/ooooooooo/1o1o1o1o1/ooooooooo/1o1oxo1o1/ooooooooo/1o1o1o1o1/ooooooooo/1o1o1o1o1 x
games.pgn:3: error: game 1, ply 1: a position has more than 1000000 moves ...
9/9/9/9/9/9/9/xo7/o8 x
9/9/9/9/9/9/9/2x6/o8 o
[2]

# A library tells its host, which lives on.
$ WYL_CC=gcc wyl build many_moves.wyl --shared -o libhopper.so
$ cat > host.c <<'END'
> #include <stdio.h>
> #include <wyl.h>
> static void report(WylGame *game, long result) { printf("%ld %.70s\n", result, wyl_game_error(game)); }
> int main(int count, char **words)
> {
>     WylGame *game = wyl_game_open();
>     for (int i = 1; i < count; i++) {
>         report(game, wyl_game_test(game, "stuck", words[i]));
>         report(game, wyl_game_moves(game, words[i], NULL, NULL));
>         report(game, wyl_game_perft(game, words[i], 1));
>     }
>     report(game, wyl_game_scan(game, "stuck", "many_moves.fen", 2, NULL, NULL));
>     wyl_game_close(game);
> }
> END
$ gcc -I"$ROOT/runtime/built" host.c ./libhopper.so -o host && ./host "$crowded" "$sparse"
-1 'stuck' is unknown: a position has more than 1000000 moves, or answers
-1 a position has more than 1000000 moves, or answers to one note, or a c
-1 a position has more than 1000000 moves, or answers to one note, or a c
1 
1 
1 
-1 many_moves.fen:1: error: 'stuck' is unknown here: a position has more 
