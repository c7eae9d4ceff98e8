# The notations of shogi, xiangqi, reversi and the chess variants. Move counts are Fairy-Stockfish's.
$ wyl perft shogi 3; wyl perft xiangqi 3
25470
79666

# A dropped pawn may check but not mate, and a file holds one pawn.
$ pawns() { wyl perft shogi 1 "$1" --divide | grep -c "^P\*$2"; }
$ pawns '7nk/9/7G1/9/9/9/9/9/K8 b P 1' 1b; pawns '8k/9/7G1/9/9/9/9/9/K8 b P 1' 1b
0
1
$ pawns '8k/9/9/9/9/9/8P/9/K8 b P 1' 1; pawns '8k/9/9/9/9/9/8+P/9/K8 b P 1' 1
0
7

# SFEN and USI: hands are written in the standard order, and the move number counts plies.
$ wyl positions shogi <<'END'
> position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e resign
> sfen 4k4/9/4+P4/9/9/9/9/9/9 w 2pPGr 1
> position sfen 4k4/9/4+P4/9/9/9/9/9/9 w G 1 moves 5a4a
> 4k4/9/9/9/9/9/9/9/9 b K 1
> 4k4/9/9/9/9/9/9/9/8 b - 1
> startpos moves 7g7f+
> END
lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2
lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3
lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4
lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5
lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6
4k4/9/4+P4/9/9/9/9/9/9 w GPr2p 1
4k4/9/4+P4/9/9/9/9/9/9 w G 1
5k3/9/4+P4/9/9/9/9/9/9 b G 2
(standard input):4: error: a hand in shogi cannot hold "K"
(standard input):5: error: rank i has fewer than 9 squares
(standard input):6: error: game 3, ply 1: illegal move "7g7f+"
[2]
$ wyl scan shogi/gold_on_head <<<'4k4/9/4P4/9/9/9/9/9/9 b G 1'
(standard input):1: 4k4/9/4P4/9/9/9/9/9/9 b G 1 ; black forces mate within 1 ply, starting with G*5b

# CSA: a whole game, a handicap, a problem, and two games with errors, with no separator between some.
$ cat > club.csa <<'END'
> 'CSA encoding=UTF-8
> V2.2
> N+Sato, A.
> N-Mori
> $EVENT:Club night
> $START_TIME:2024/05/03 10:30:00
> PI
> +
> +7776FU,T12
> -3334FU
> T6
> +8822UM
> 'bishops come off
> -3122GI
> +0045KA
> %TORYO
> /
> V2.2
> PI82HI22KA
> -
> -6152KI
> V3.0
> P1 *  *  *  * -OU *  *  *  *
> P3 *  *  *  * +TO *  *  *  * 
> P+00KI
> P-00AL
> +
> +0052KI
> %TSUMI
> PI
> +
> +7776KI
> /
> P1-OU
> +
> END
$ wyl positions shogi club.csa
lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2
lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3
lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4
lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5
lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6
lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1
lns1kgsnl/4g4/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 2
4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1
4k4/4G4/4+P4/9/9/9/9/9/9 w 2r2b3g4s4n4l17p 2
lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
club.csa:32: error: game 4, ply 1: bad move "+7776KI"
club.csa:34: error: game 5: bad position at "P1-OU"
[2]
$ echo 'use shogi concept drops played drop' > drops.wyl
$ wyl scan drops.wyl club.csa --format pgn 2>/dev/null | tee club.pgn
[Event "Club night"]
[Site "?"]
[Date "2024.05.03"]
[Round "?"]
[White "Mori"]
[Black "Sato, A."]
[Result "1-0"]
[START_TIME "2024/05/03 10:30:00"]
[Termination "TORYO"]

1. 7g7f 3c3d 2. 8h2b+ {bishops come off} 2... 3a2b { drops: B*4e (played) } 3. B*4e 1-0

[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "1-0"]
[Termination "TSUMI"]
[SetUp "1"]
[FEN "4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"]

{ drops: G*5b (played) } 1. G*5b 1-0

$ wyl positions shogi club.pgn -c
8
$ wyl scan drops.wyl club.csa --format csv 2>/dev/null | cut -d, -f2-4
line,game,ply
14,1,4
22,3,0

# Many games are cut into chunks at their boundaries.
$ head -n 21 club.csa > two.csa
$ awk '{ lines[NR] = $0 } END { for (n = 0; n < 3000; n++) for (i = 1; i <= NR; i++) print lines[i] }' two.csa |
>     wyl positions shogi -c -j 2
24000

# Formats that are not read are named.
$ wyl positions chess club.csa
club.csa: error: this is a shogi record in CSA, which chess does not read
[2]
$ printf '# ---- Kifu ----\n手合割：平手\n   1 ７六歩(77)\n' | tee game.kif | iconv -f UTF-8 -t SHIFT_JIS > game.ki2
$ echo '(;GM[2]FF[4];B[f5])' > game.sgf
$ wyl positions shogi game.kif game.ki2 game.sgf
game.kif: error: this is a shogi record in KIF or KI2, which wyl does not read
game.ki2: error: this is a shogi record in KIF or KI2, which wyl does not read
game.sgf: error: this is a game record in SGF, which wyl does not read
[2]

# Xiangqi's ranks count from 0. One game in UCI, ICCS, SAN, WXF and Chinese ends in one position.
$ for moves in 'h2e2 h9g7 h0g2 i9h9 e2e6 g7e6 b2e2 b7b3' 'H2-E2 H9-G7 H0-G2 I9-H9 E2-E6 G7-E6 B2-E2 B7-B3' \
>     '1. Che2 Hg7 2. Hg2 Rh9 3. Cxe6 Hxe6 4. Ce2 Cb3' \
>     '1. C2.5 H8+7 2. H2+3 Ｒ９＝８ 3. C5+4 N7+5 4. c8.5 C2+4' \
>     '1. 炮二平五　马８进７ 2. 傌二進三 車９平８ 3. 炮五进四 馬7進5 4. 炮八平五 砲２进４'; do
>     wyl positions xiangqi <<<"$moves" | tail -n 1
> done | uniq -c
      5 rnbakabr1/9/7c1/p1p1n1p1p/9/9/PcP1P1P1P/4C1N2/9/RNBAKAB1R w - - 2 5
$ for move in C+.4 -C=4 前炮平四 后炮平四 C5.4; do
>     wyl positions xiangqi <<<"3k5/9/9/9/9/4C4/9/4C4/9/4K4 r moves $move" | tail -n 1
> done
3k5/9/9/9/9/5C3/9/4C4/9/4K4 b - - 1 1
3k5/9/9/9/9/4C4/9/5C3/9/4K4 b - - 1 1
3k5/9/9/9/9/5C3/9/4C4/9/4K4 b - - 1 1
3k5/9/9/9/9/4C4/9/5C3/9/4K4 b - - 1 1
(standard input):1: error: game 1, ply 1: ambiguous move "C5.4"
$ wyl positions xiangqi <<<'rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r'
rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1
$ printf '[Red "?"]\n1. 炮二平五\n' | iconv -f UTF-8 -t GBK | wyl positions xiangqi -c 2>&1 | grep -ao '(Chinese.*'
(Chinese characters must be in UTF-8, or UTF-16 with a byte order mark)
$ wyl positions xiangqi -c <<<'1. h3e3 h10g8'
(standard input):1: error: game 1, ply 1: illegal move "h3e3" (this game's ranks count from 0; do the record's count from 1?)
1
[2]

# Reversi: WTHOR's PGN, and transcripts, in which Black's pass after c1 is left out or written.
$ printf '[Result "33-31"]\n1. F5 D6\n2. C3 D3 33-31\n' | wyl positions reversi | tail -n 1
8/8/3o4/3oxx2/3ox3/2xo4/8/8 x
$ printf '%s\n' d3c3b3b2f5a3a1c1e3 D3C3B3B2F5A3A1C1PAE3 d3c3b3b2f5a3a1c1--e3 f5f5 f5 > games.txt
$ wyl positions reversi games.txt -c
games.txt:4: error: game 4, ply 2: illegal move "f5"
37
[2]
$ echo 'use reversi concept passes played pass' > passes.wyl
$ wyl scan passes.wyl games.txt --format csv 2>/dev/null | cut -d, -f2-4,7
line,game,ply,next_move
1,1,8,"pass"
2,2,8,"PA"
3,3,8,"'--"
$ head -n 1 games.txt | wyl scan passes.wyl --format pgn | tail -n 2
1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 { passes: pass (played) } 5. pass e3 *

$ wyl show reversi --after d3c3b3b2f5a3a1c1e3 | grep 'to move'
black to move, with 4 legal moves:

# Hands and promoted pieces. A drop needs its @.
$ wyl positions crazyhouse <<'END'
> 4k3/8/8/8/8/8/7r/Q~3K3/pNq w - - 0 9
> 4k3/8/8/8/8/8/r7/Q~3K3[N] b - - 0 9 moves Rxa1+ N@d1 @e2
> 4k3/8/8/8/8/8/8/4K3[N] w moves Nd4
> 4k3/8/8/8/8/8/8/4K3[K] w
> END
4k3/8/8/8/8/8/7r/Q~3K3[Nqp] w - - 0 9
4k3/8/8/8/8/8/r7/Q~3K3[N] b - - 0 9
4k3/8/8/8/8/8/8/r3K3[Np] w - - 0 10
4k3/8/8/8/8/8/8/r2NK3[p] b - - 1 10
4k3/8/8/8/8/8/4p3/r2NK3[] w - - 2 11
(standard input):3: error: game 2, ply 1: illegal move "Nd4"
(standard input):4: error: a hand in crazyhouse cannot hold "K"
[2]
$ printf 'game dropmin extends chess\naction drop(piece, to) when piece = knight, empty to then put piece at to\n' > d.wyl
$ wyl positions d.wyl -c <<<'1. Nd4 * 1. N@d4 * 1. Nf3 *'
(standard input):1: error: game 1, ply 1: illegal move "Nd4"
5
[2]

# Check counts, as those that remain or those that were given.
$ wyl positions threecheck <<'END'
> 4k3/8/8/8/8/8/8/R3K3 w - - 2+3 0 1 moves Ra8+
> 4k3/8/8/8/8/8/8/R3K3 b - - 0 1 +2+1
> 4k3/8/8/8/8/8/8/R3K3 b - - 4+3 0 1
> END
4k3/8/8/8/8/8/8/R3K3 w - - 2+3 0 1
R3k3/8/8/8/8/8/8/4K3 b - - 1+3 1 1
4k3/8/8/8/8/8/8/R3K3 b - - 1+2 0 1
(standard input):3: error: bad number at "4+3"
[2]

# X-FEN names a file only for an inner rook; Shredder-FEN always does.
$ wyl positions chess960 <<'END'
> 1r2k1rr/pppppppp/8/8/8/8/PPPPPPPP/RR3KR1 w GBgb - 0 1 moves O-O e8b8
> END
1r2k1rr/pppppppp/8/8/8/8/PPPPPPPP/RR3KR1 w KBgq - 0 1
1r2k1rr/pppppppp/8/8/8/8/PPPPPPPP/RR3RK1 b gq - 1 1
2kr2rr/pppppppp/8/8/8/8/PPPPPPPP/RR3RK1 w - - 2 2
$ wyl perft chess960 1 '4k3/8/8/8/8/8/8/1R3KR1 w KQ' --divide | grep O
O-O	1
O-O-O	1

# A repeated key adds a value, and an extension replaces all of its parent's.
$ echo 'game a extends chess notation fen variant = "One", variant = "Two", knight = "Ss", knight = "Nn"' > a.wyl
$ echo 'game b extends a notation san variant = "Three", castler = rook, castler = king' > b.wyl
$ echo '[Variant "One"] Sf3 * [Variant "Two"] Nf3 * [Variant "Three"] Nf3 *' > named.pgn
$ wyl positions a.wyl named.pgn | tail -n 1
named.pgn:1: warning: game 3 skipped: its Variant is "Three"
rsbqkbsr/pppppppp/8/8/8/5S2/PPPPPPPP/RSBQKB1R b KQkq - 1 1
$ wyl positions b.wyl named.pgn -c
b.wyl:1:50: warning: 'castler' takes one value, and is set again on line 1
    1 | game b extends a notation san variant = "Three", castler = rook, castler = king
      |                                                  ^~~~~~~~~~~~~~
hint: remove one of the two
named.pgn:1: warning: game 1 skipped: its Variant is "One"
named.pgn:1: warning: game 2 skipped: its Variant is "Two"
2

# A header's parser and a built program read the same text.
$ wyl compile shogi/gold_on_head -o head.h
$ cat > head.c <<'END'
> #include "head.h"
> #include <stdio.h>
> int main(int count, char **words)
> {
>     wyl_shogi_position p;
>     for (int i = 1; i < count; i++)
>         puts(!wyl_shogi_parse(&p, words[i]) ? "error" : wyl_shogi_gold_on_head(&p) ? "true" : "false");
> }
> END
$ tcc -run head.c '9/9/9/9/9/9/4+p4/9/4K4 w 2Pg 1' '9/9/9/9/9/9/4+p4/9/4K4 w G 1' '9/9/9/9/9/9/4+g4/9/4K4 w g 1'
true
false
error
$ WYL_CC=tcc wyl build shogi/gold_on_head -o head && ./head scan club.csa 2>/dev/null
club.csa:22: game 3, ply 0: 4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1
[2]

# The shipped tactics are what `wyl learn` makes of the shipped examples.
$ relearn() { wyl learn "${1%/*}" "${1#*/}" "$ROOT/domains/$1.fen" "${@:2}" 2> said | cmp - "$ROOT/domains/$1.wyl"; }
$ for name in horse_fork skewer; do relearn xiangqi/$name --depth 3 --goal lose_chariot; done
$ for name in knight_fork lance_skewer; do relearn shogi/$name --depth 3 --goal lose_material; done
$ relearn shogi/bishop_fork --depth 3 --goal lose_rook
$ for name in shogi/gold_on_head xiangqi/{double_cannons,horse_and_cannon,smothered_cannon}; do
>     relearn $name --not - < "$ROOT/domains/$name.not.fen"
> done

# The textbook form of each cannon mate is that one alone.
$ wyl test xiangqi/double_cannons --also xiangqi/horse_and_cannon --also xiangqi/smothered_cannon <<'END'
> 3aka3/9/9/4C4/C8/9/9/9/9/3K5 w
> 4k4/9/4N4/9/C8/9/9/9/9/3K5 w
> 4ka3/4a4/9/9/6C2/9/9/9/9/3K5 w
> END
true	false	false
false	true	false
false	false	true

# A mate gives the result of a game that states none.
$ echo 'sfen 4k4/9/4+P4/9/9/9/9/9/9 b G 1 moves G*5b' | wyl scan shogi/mate_in_1 --format pgn | grep Result
[Result "1-0"]

# Algebraic PDN, as in Brazilian draughts. Rules name the squares in the same way, and numbers are still read.
$ cat > brazilian.wyl <<'END'
> game brazilian extends draughts
> board 8 x 8 only dark
> notation pdn algebraic = true, game_type = "26"
> start "W:W21-32:B1-12"
> concept takes_d4 exists jump(over: d4)
> END
$ printf '[GameType "26"]\n[FEN "W:Wc3,Kg1:Bf6,h8"]\n1. c3-d4 f6-e5 2. d4:f6 4-8 3. f6xh8 *\n' > brazilian.pdn
$ wyl positions brazilian.wyl brazilian.pdn
W:Wc3,Kg1:Bh8,f6
B:Wd4,Kg1:Bh8,f6
W:Wd4,Kg1:Bh8,e5
B:Wf6,Kg1:Bh8
W:Wf6,Kg1:Bg7
B:WKh8,Kg1:B
$ wyl test brazilian.wyl W:Wc3:B{d4,b4,d5,c3} 2>&1
true
false
wyl: error: position 'W:Wc3:Bd5': there is no square d5
error
wyl: error: position 'W:Wc3:Bc3': square c3 is used twice
error
[2]
$ wyl show brazilian.wyl W:Wc3:Bd4,Kh8 | tail -n 9
4    .   b   .   .
3  .   w   .   .
2    .   .   .   .
1  .   .   .   .
   a b c d e f g h

W:Wc3:BKh8,d4
white to move, with 1 legal move:
  c3xe5
