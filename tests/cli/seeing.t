# The manual's sessions are real.
$ cp "$ROOT/examples/forked.wyl" .
$ { echo "\$ cd '$PWD'"; sed -n '/^```console$/,/^```$/{/^```/!p}' "$ROOT/docs/reference/explanations.md"; } > manual.t
$ "$ROOT/tests/run" manual.t | tail -n +2
5 passed, 0 failed

# A whole dialogue.
$ printf '%s\n' B:W10:BK2 yes W:W15:BK7 yes 'compile --pieces 2' quit | (mkdir dialogue; cd dialogue; wyl teach checkers trap 2>/dev/null)
Type a position of checkers, or `help`. The concept is saved in trap.wyl.
trap> B:W10:BK2
    .   .   .   .      32  31  30  29
  .   .   .   .      28  27  26  25
    .   .   .   .      24  23  22  21
  .   .   .   .      20  19  18  17
    .   .   .   .      16  15  14  13
  .   .   w   .      12  11  10   9
    .   .   .   .       8   7   6   5
  .   .   B   .       4   3   2   1
Black to move
Is this an example of trap? (yes or no)
trap> yes
concept trap
    global king_sq, man_sq
    forall step(piece: king, from: king_sq, to: step_to)
    exists jump(piece: man, from: man_sq, over: step_to)
    goal   loss
trap> W:W15:BK7
    .   .   .   .      32  31  30  29
  .   .   .   .      28  27  26  25
    .   .   .   .      24  23  22  21
  .   .   .   .      20  19  18  17
    .   w   .   .      16  15  14  13
  .   1   .   .      12  11  10   9
    .   B   .   .       8   7   6   5
  .   .   .   .       4   3   2   1
White to move: (1) 15-11
This is not trap.
But white can play 15-11. The concept allows for no such move.
Is this an example of trap? (yes or no)
trap> yes
concept trap
    global step_piece, step_from, jump_piece, jump_from
    forall step(piece: step_piece, from: step_from, to: step_to)
    exists jump(piece: jump_piece, from: jump_from, over: step_to)
    goal   loss
trap> compile --pieces 2
The recognizer is in trap.h.
trap> quit

# Words, in games of each kind.
$ cat > mine.wyl <<'END'
> use chess
> concept fork
>     exists move(to: sq)
>     best   move
>     exists move(from: sq)
>     goal   lose_material
> concept helpmate
>     exists move
>     exists move
>     goal   mate
> concept cornered
>     holds  enemy king at a8
> END
$ wyl explain -b mine.wyl:fork 'r3k3/8/8/3N4/8/8/8/4K3 w'
This is fork: white wins material within 3 plies.
White plays Nc7+. None of black's 5 moves saves it; one of the least bad is Kd7.
White plays Nxa8, which takes the rook on a8. Black is down 5 in the game's
values.
$ wyl explain -b mine.wyl:fork 'r3k3/8/3b4/3N4/8/8/8/4K3 w'
This is not fork.
White has 13 moves to try, and none works; one is Nc3. But black gets away with
Bh2.
$ wyl explain -b --board connect4/fork '7/7/7/7/2oo3/2xx3 x'
6  . . . . . . .
5  . . . . . . .
4  . . . . . . .
3  . . . . . . .
2  . . o o . . .
1  2 1 x x 3 . .
   a b c d e f g
Red to move: (1) b1 (2) a1 (3) e1

This is fork: red wins within 3 plies.
Red plays b1. This is double_threat for yellow. Yellow has 7 moves.
  After a1: Red plays e1. Yellow has lost.
  After e1, f1, g1, b2, c3 or d3: Red plays a1. Yellow has lost.
$ wyl explain -b reversi/squeeze '1ooo4/1xxx4/3xx3/3xx3/3xx3/3x4/8/8 o'
This is squeeze: white takes a corner within 3 plies.
White plays a6, which turns the disc on b7. This is corner_given_up for black.
Black's only move is a7, which turns the disc on b7. White plays a8, which turns
the disc on a7. Black has lost a corner.

# A claim is no more than was proved.
$ echo 'k7/8/1K6/8/8/8/8/7R b' | wyl scan mine.wyl:helpmate
(standard input):1: k7/8/1K6/8/8/8/8/7R b - - 0 1 ; white reaches mate within 2 plies if black helps, starting with Kb8
$ echo 'k7/8/1K6/8/8/8/8/7R w' | wyl scan mine.wyl:cornered
(standard input):1: k7/8/1K6/8/8/8/8/7R w - - 0 1

# Of two mates, the one that was played is named. A miss is named too, and so is the end of a game.
$ for move in Ra8# Rb8# Kf6 ''; do echo "[FEN \"7k/8/6K1/8/8/8/8/RR6 w\"] $move *"; done > four.pgn
$ wyl scan chess/mate_in_1 four.pgn | cut -d ';' -f 2
 white forces mate within 1 ply, starting with Ra8# (played)
 white forces mate within 1 ply, starting with Rb8# (played)
 white forces mate within 1 ply, starting with Ra8# (not played)
 white forces mate within 1 ply, starting with Ra8# (not played)
$ echo '[FEN "W:W25:BK17"] 1. 25-22 * [FEN "W:W25:BK17"] 1. 25-21 *' | wyl scan checkers/trap_in_2
(standard input):1: game 1, ply 0: W:W25:BK17 ; black wins within 4 plies, starting with 25-21 (not played); 25-22 missed it
(standard input):1: game 2, ply 0: W:W25:BK17 ; black wins within 4 plies, starting with 25-21 (played)

# A picture is well formed, and has each piece, each move and the check.
$ wyl explain chess/knight_fork '1k6/8/8/8/3Q4/5n2/8/6K1 w - -' --svg - > fork.svg
$ shapes() { python3 -c 'import sys, xml.dom.minidom as m
> svg = m.parse(sys.argv[1])
> print(*[n.getAttribute("class") or n.getAttribute("href") for n in svg.getElementsByTagName("*")
>         if n.tagName == "use" or n.getAttribute("class").startswith(("arrow", "ring"))], sep=", ")
> print(svg.getElementsByTagName("title")[0].firstChild.data)' "$1"; }; shapes fork.svg
#board, #p12, #p5, #p10, #p13, arrow note, arrow move, arrow move
This is knight_fork: black takes a queen within 2 plies.
White to move: (1) Kf1 (2) Nxd4
$ wyl explain chess/skewer '1B4k1/6b1/2p5/8/3K4/8/8/Q7 w - -' -b --svg no.svg >/dev/null; shapes no.svg
#board, #p10, #p12, #p3, #p7, #p6, #p13, arrow note, arrow refutation
This is not skewer.
White to move: (1) Be5
$ wyl explain connect4/fork '7/7/7/7/2oo3/2xx3 x' --svg - > drops.svg; shapes drops.svg
#board, #p2, #p2, #p3, #p3, ring move, ring move, ring move
This is fork: red wins within 3 plies.
Red to move: (1) b1 (2) a1 (3) e1
$ wyl explain mine.wyl '7k/8/6K1/8/8/8/8/RR6 w' --svg two.svg
wyl: error: a picture shows one concept; name it, as in mine.wyl:fork
[2]
$ wyl explain mine.wyl:fork '7k/8/6K1/8/8/8/8/RR6 w' --svg mine.wyl
wyl: error: writing mine.wyl would overwrite a file that is being compiled
[2]

# PGN keeps a game's own text and bytes, and has it once however many matches it has.
$ cat > club.pgn <<END
> [Event "</script><!--"]
> [White "$(printf 'M\xefra')"]
>
> 1. e4 {solid} e5 2. Bc4 (2. d4) Nc6 3. Qh5 Nf6?? 4. d3 a6 5. Qxf7# 1-0
>
> [Event "quiet"]
> 1. d4 d5 *
>
> [Event "no result"]
>
> 1. f3 e5 2. g4 ; oops
> END
$ echo '7k/8/6K1/8/8/8/8/R7 w - - 3 9' > line.fen
$ wyl scan chess/mate_in_1 --format pgn club.pgn line.fen | tee found.pgn | cat -v
[Event "</script><!--"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "MM-ora"]
[Black "?"]
[Result "1-0"]

1. e4 {solid} 1... e5 2. Bc4 (2. d4) 2... Nc6 3. Qh5 Nf6?? { mate_in_1: white forces mate within 1 ply, starting with Qxf7# (not played); d3 missed it } 4. d3 a6 { mate_in_1: white forces mate within 1 ply, starting with Qxf7# (played) } 5. Qxf7# 1-0

[Event "no result"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "*"]

1. f3 e5 2. g4 { mate_in_1: black forces mate within 1 ply, starting with Qh4# (not played) } { oops} *

[Event "line.fen:1"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "*"]
[SetUp "1"]
[FEN "7k/8/6K1/8/8/8/8/R7 w - - 3 9"]

{ mate_in_1: white forces mate within 1 ply, starting with Ra8# } *



$ PATH=$PATH:/usr/games pgn-extract -s -C -V -N --notags found.pgn | grep .
1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 a6 5. Qxf7# 1-0
1. f3 e5 2. g4 *
*
$ wyl scan chess/mate_in_1 --format pgn club.pgn club.pgn | wyl scan chess/mate_in_1 -c
6
$ printf '[FEN "W:W14:B2"]\n1. 14-10 2-7 *\n' | wyl scan checkers/trap --format pgn
[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "*"]
[SetUp "1"]
[FEN "W:W14:B2"]
[GameType "21"]

1... 14-10 { trap: white wins within 2 plies, starting with 2-7 (played) } 2. 2-7 *

$ echo B:W10:BK2 | wyl scan checkers/trap --format pgn | tee trap.pdn; wyl positions checkers trap.pdn
[Event "(standard input):1"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "*"]
[SetUp "1"]
[FEN "B:W10:BK2"]
[GameType "21"]

{ trap: white wins within 2 plies, starting with 2-7 } *

B:W10:BK2

# The page is UTF-8, and no text from a file is markup in it.
$ wyl scan chess/mate_in_1 --format html club.pgn > page.html; iconv -f utf-8 -t utf-8 page.html | grep -o '"tags":{[^}]*}' | uniq
"tags":{"Event":"\u003c/script>\u003c!--","White":"Mïra"}
"tags":{"Event":"no result"}
$ grep -c -e '</script>' -e '<!--' page.html; grep -c -e 'http:' -e 'https:' -e 'src=' page.html
2
0
[1]
$ wyl scan chess/mate_in_1 --format pgn club.pgn >/dev/full
wyl: error: cannot write the results: No space left on device
[2]
