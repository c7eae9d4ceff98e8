# Positions as people type them.
$ printf '%b\n' '\xef\xbb\xbf# remark' '' '4k3/8/8/8/8/8/8/4K2R w\r' '  4k3/8/8/8/8/8/8/4K2R\tb  K  -  # why' \
>     '4k3/8/8/8/8/8/8/4K2R w H - bm O-O; id "a; hmvc 9"; hmvc 3; fmvn 40;' | wyl positions chess
4k3/8/8/8/8/8/8/4K2R w - - 0 1
4k3/8/8/8/8/8/8/4K2R b K - 0 1
4k3/8/8/8/8/8/8/4K2R w K - 3 40
$ printf '%s\n' 'W:W31,K27,19:B17,12,5.' 'b : B 1-3, K4 : W' 'B:W32:B1:H0:F7' | wyl positions checkers
W:W19,K27,31:B5,12,17
B:W:B1,2,3,K4
B:W32:B1

# An en passant square stays only where a legal move uses it. The second pawn is pinned.
$ printf '%s\n' '4k3/8/8/3pP3/8/8/8/4K3 w - d6' '4k3/8/8/K2pP2r/8/8/8/8 w - d6' | wyl positions chess
4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1
4k3/8/8/K2pP2r/8/8/8/8 w - - 0 1

# Each bad line has its place and cause, and the rest is read.
$ printf '%s\n' '4k3/8/8/8/8/8/8/4K3' '4k3/8/8/8/8/8/4K3 w' '4k4/8/8/8/8/8/8/4K3 w' '4k2/8/8/8/8/8/8/4K3 w' \
>     '4k3/8/8/8/8/8/8/4KX2 w' '4k3/8/8/8/8/8/8/4K3 w Z' '4k3/8/8/8/8/8/8/4K3 w - e9' hello \
>     '4k3/8/8/8/8/8/8/4K3 w - - 1x' '4k3/8/8/8/8/8/8/4K3 w - - 0 1 2' '4k3/8/8/8/8/8/8/4K3 w hand=2' \
>     '8/8/8/8/8/8/8/4K3 w' '1k6/8/8/8/8/8/8/1K4R1 w G' '4k3/8/8/8/8/8/8/4K3 w' | wyl positions chess
(standard input):1: error: expected the letter of a side, w or b
(standard input):2: error: expected 8 ranks with / between them
(standard input):3: error: rank 8 has more than 8 squares
(standard input):4: error: rank 8 has fewer than 8 squares
(standard input):5: error: no piece of chess is written "X"
(standard input):6: error: the castling field cannot hold "Z"
(standard input):7: error: there is no square e9
(standard input):8: error: not a position of chess, which looks like rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
(standard input):9: error: bad number at "x"
(standard input):10: error: unexpected "2"
(standard input):11: error: chess has no flag or counter "hand"
(standard input):12: error: illegal position: the rules demand that each side has one king
(standard input):13: error: these castling rights are not possible in chess (Chess960?)
4k3/8/8/8/8/8/8/4K3 w - - 0 1
[2]

# Games: no tags, a title, CR alone, marks from a word processor, tags with no game.
$ last() { wyl positions "${1:-chess}" | tail -n 1; }
$ echo 'e2e4 e7e5 g1f3' | last
rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2
$ printf 'Club night, 2024/25\n\n[Event "a"]\n1.e4 e5 2.Nf3 *\n' | last
(standard input):1: warning: skipped text that is part of no game, from "Club"
rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2
$ printf '[Event "a"]\r\r1. e4 ; best\re5 2. Nf3 *\r' | last
rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2
$ printf '1.\xc2\xa0e4 1…e5 2.♘f3 ± ½–½' | last
rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2
$ printf '[Event "a"]\n[Site "b"]\n\n[Event "c"]\n[Site "d"]\n' | wyl positions chess -c
2
$ echo '1. 11-15 22-18 2. 15x22 25-18 3. 8-11 29-25 4. 4- 8 1-1' | last checkers
W:W18,21,23,24,25,26,27,28,30,31,32:B1,2,3,5,6,7,8,9,10,11,12

# A fault costs the rest of its game, and no more.
$ for moves in 'e4 {open' 'e4 (d4 *' 'e4 ) e5 *' 'e4 {a {b} } *' 'e4 d5 Bb5+ -- *' 'e4 e5 Ke3 *' 'e4 *'; do
>     printf '[Event "a"]\n%s\n\n' "$moves"
> done | wyl positions chess -c
(standard input):2: error: game 1, ply 1: a comment is not closed
(standard input):5: error: game 2, ply 1: a variation is not closed
(standard input):8: error: game 3, ply 1: this ) closes no variation
(standard input):11: error: game 4, ply 1: this } closes no comment
(standard input):14: error: game 5, ply 4: illegal null move "--"
(standard input):17: error: game 6, ply 3: illegal move "Ke3"
17
[2]
$ printf '[Event "a\n[Site "b"]\ne4 *\n[Event "c"]\nd4 *\nE4 e5 *\n' | wyl positions chess -c
(standard input):1: error: game 1: a tag is not closed
(standard input):6: error: skipped text that is part of no game, from "E4"
2
[2]
$ echo '[GameType "20,W,10,10,N2,0"] 32-28 * [GameType "21,B,8,8,N1,0"] 11-15 *' | wyl positions checkers -c
(standard input):1: warning: game 1 skipped: its GameType is "20,W,10,10,N2,0", which the domain draughts reads
2

# A game of its own variant, and one with no notation rule.
$ printf 'game quick extends chess\nnotation san variant = "Quick Chess"\n' >quick.wyl
$ echo '[Variant "quick-chess"] e4 * [Variant "Standard"] d4 *' | wyl positions quick.wyl -c
(standard input):1: warning: game 2 skipped: its Variant is "Standard", which the domain chess reads
2
$ cat >stones.wyl <<END
> game stones
> board 12 x 3
> counter hand each
> flag fresh(sq) for one move while enemy at sq
> action drop(to) when empty to then put own at to, flag fresh at to, set own hand = own hand - 1
> action pass
> END
$ echo '1. l3 pass 2. a1 *' | wyl positions stones.wyl | wyl positions stones.wyl
12/12/12 x
11x/12/12 o fresh=l3 hand=-1,0
11x/12/12 x hand=-1,0
11x/12/x11 o fresh=a1 hand=-2,0

# A header reads what wyl reads, with the same parser.
$ printf 'use "stones.wyl"\nconcept full holds no drop\n' >full.wyl && wyl compile full.wyl -o full.h
$ cat >main.c <<END
> #include "full.h"
> int main(void)
> {
>     wyl_stones_position p;
>     return !wyl_stones_parse(&p, "11x/12/x11 o fresh=a1 hand=-2,0") || wyl_stones_parse(&p, "12/13/12 x");
> }
> END
$ for cc in 'gcc -std=c99 -O3' 'clang -std=c99' 'g++ -x c++' tcc; do
>     $cc -Wall -Wextra -Wconversion -Werror main.c -o main && ./main || echo "$cc failed"
> done

# Compressed files, whole, joined and damaged.
$ for i in {1..3000}; do printf '[Event "%d"]\n\n1. e4 e5 2. Nf3 Nc6 *\n\n' $i; done >games.pgn
$ for tool in zstd gzip bzip2 xz; do
>     $tool -c <games.pgn >packed && cat packed packed | wyl positions chess -c
>     head -c -9 packed | wyl positions chess -c 2>&1 | grep -o "error: the $tool data is [a-z]*"
> done
30000
error: the zstd data is truncated
30000
error: the gzip data is truncated
30000
error: the bzip2 data is damaged
30000
error: the xz data is damaged
$ printf '[Event "b"] d4 *' >other.pgn && zip -q all.zip other.pgn games.pgn && wyl positions chess -c all.zip
15002
$ head -c 3000 all.zip | wyl positions chess -c 2>&1 | grep -o 'error: the zip data is [a-z]*'
error: the zip data is damaged
$ echo 'A comment.' | zip -qz all.zip && wyl positions chess -c all.zip
15002
$ for cut in 1 15 40 150; do head -c -$cut all.zip | wyl positions chess -c 2>&1 | grep -o 'error: .*'; done | uniq -c
      4 error: the zip data is truncated
$ { gzip -c <games.pgn | head -c -8 && printf 12345678; } | wyl positions chess -c 2>&1 | grep -o 'error: .*'
error: the gzip data is damaged: incorrect data check
$ zstd -c --long=31 <other.pgn | wyl positions chess -c
2

# Files that cannot be read.
$ iconv -t UTF-16LE other.pgn >wide.pgn && printf 'ab\0\0cdef' >binary && : >empty
$ wyl positions chess -c missing wide.pgn binary empty other.pgn
missing: error: cannot open: No such file or directory
wide.pgn: error: this is UTF-16 text with no byte order mark, which wyl does not read
binary: error: this is binary data, which wyl does not read
empty: warning: it holds no position
2
[2]

# Each limit, from both sides. Line and game numbers stay right after it.
$ filler() { yes "$2" | head -c "$1"; }
$ for size in 8000000 9000000; do
>     { echo '[Event "a"] e4 {' && filler $size 123456789 && printf '} *\n[Event "b"] e5 *\n'; } | wyl positions chess -c
> done
(standard input):800003: error: game 2, ply 1: illegal move "e5"
3
(standard input):1: error: game 1: the game is longer than 8 MB
(standard input):900003: error: game 2, ply 1: illegal move "e5"
1
[2]
$ { filler 9000000 x | tr '\n' x && printf '\n4k3/8/8/8/8/8/8/4K3 w\nx\n'; } | wyl positions chess -c
(standard input):1: error: the line is longer than 8 MB
(standard input):3: error: not a position of chess, which looks like rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
1
[2]
$ filler 80000 'Nf3 Nf6 Ng1 Ng8' | wyl positions chess -c
20001
$ { filler 80004 'Nf3 Nf6 Ng1 Ng8' && echo '* e4 *'; } | wyl positions chess -c
(standard input):1: error: the game has more than 20,000 plies
2
[2]
$ { echo 1. e4 && filler 200000 '(' && filler 200000 ')' && echo e5; } | wyl positions chess -c
3
