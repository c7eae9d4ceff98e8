# `wyl show`, and the drawing of boards.

$ wyl show losalamos --after 'c3, d4'
6  r n q k n r
5  p p p . p p
4  . . * p*. .
3  * * P * * *
2  P P * P P P
1  R N Q K N R
   a b c d e f

rnqknr/ppp1pp/3p2/2P3/PP1PPP/RNQKNR w - - 0 1
white to move, with 13 legal moves:
  Kc2 Na3 Nc2 Nd3 Nf3 Qc2 a3 b3 c4 cxd4 d3 e3 f3
$ wyl show checkers B:W18,K27:B14,K1
    *   .   .   .      32  31  30  29
  .   W   .   .      28  27  26  25
    .   .   .   .      24  23  22  21
  .   .   w   .      20  19  18  17
    .   .   b   .      16  15  14  13
  .   .   .   .      12  11  10   9
    .   .   .   .       8   7   6   5
  .   .   .   B       4   3   2   1

B:W18,K27:BK1,14
black to move, with 1 legal move:
  14x32
$ wyl show tictactoe --after 'a1 a2' --after 'b1 b2 c1'
3  . . .
2  o o .
1  x x x
   a b c

3/oo1/xxx o
noughts to move, in goal loss, with no legal move
$ wyl show hex --after k11 | sed -n '1,3p;12p'
11  . . . . . . . . . . x
10  . . . . . . . . . . .
 9  . . . . . . . . . . .
    a b c d e f g h i j k
$ wyl show "$ROOT/tests/games/hops.wyl" | sed '/^$/q'
6  . . . o o o
5  . . . . o o
4  * . .   . o
3  x *   . . .
2  x x * . . .
1  x x x * . .
   a b c d e f

$ wyl show tictactoe --after 'a1 a1'
wyl: error: ply 2: illegal move "a1"
[2]
$ wyl show connect4 '7/7/7/7/x6/7 o'
wyl: error: position '7/7/7/7/x6/7 o': illegal position: the rules demand that no stone floats
[2]

# Colour is for a terminal alone, and adds nothing else.
$ on_terminal() { TERM=xterm script -qc "env $1 wyl show reversi" /dev/null | tr -d '\r'; }
$ on_terminal NO_COLOR= | grep -c $'\e'
8
$ on_terminal NO_COLOR=1 >plain; on_terminal NO_COLOR= | sed 's/\x1b[^m]*m//g' | cmp - plain
