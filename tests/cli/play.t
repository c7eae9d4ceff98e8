# derive, for games. tests/unit/test_play.c holds the criteria and the player to minimax.
$ wyl derive tictactoe '1. b2 b3 2. a3 c1 3. a1 a2 4. c3' --depth 2 -o fork.wyl; head -n -2 fork.wyl
The game
  b2 b3 a3 c1 a1 a2 c3

3  x o x
2  o x .
1  x . o
   a b c

The goal
  criterion_0: the side to move is in loss
Back through c3, by crosses
  criterion_1: some move leads to criterion_0 (as in this game)
    regressed to a condition on the board, which agrees on 2612 positions
Back through a2, by noughts
  criterion_2: every move leads to criterion_1 (as in this game)
    regressed to a condition on the board, which agrees on 2612 positions
Barring a win
  draw_0 to draw_2: no criterion up to that one holds
use tictactoe

# The side to move has lost.
concept criterion_0
    goal   loss

    example "xox/ox1/x1o o"

query pattern_1(sq)
    when a -dir-> b -dir-> sq, own at a, own at b
      or a -dir-> sq -dir-> b, own at a, own at b
      or sq -dir-> a -dir-> b, own at a, own at b

# The side to move wins within 1 ply.
concept criterion_1
    holds  not loss
    holds  empty a, pattern_1(a)

    example "xo1/ox1/x1o x"

query pattern_2(sq)
    when a -dir-> b -dir-> sq, enemy at a, enemy at b
      or a -dir-> sq -dir-> b, enemy at a, enemy at b
      or sq -dir-> a -dir-> b, enemy at a, enemy at b

query pattern_3(sq)
    when empty a, pattern_2(a), not (empty sq, pattern_2(sq))
      or count(a: empty a, pattern_2(a)) >= 2

# The side to move is lost within 2 plies.
concept criterion_2
    holds  criterion_0
or
    holds  empty _
    holds  not loss
    holds  not (empty b, (pattern_1(b) or not pattern_3(b)))

    example "xo1/1x1/x1o o"

# A draw is held for n plies where neither side can force a win in so many.
concept draw_0
    holds  not criterion_0

concept draw_1
    holds  draw_0
    holds  not criterion_1

concept draw_2
    holds  draw_1
    holds  not criterion_2
$ wyl derive tictactoe 'b2 b3 a3 c1 a1 a2 c3' --depth 2 --search 2> /dev/null | grep -A 5 '^concept criterion_2'
concept criterion_2
    holds  criterion_0
or
    forall place
    holds  criterion_1

$ wyl check fork.wyl; wyl test fork.wyl 'xo1/1x1/x1o o'
false	false	true	true	true	false

# The game decides how far back the criteria go, and a loser's slip becomes a near miss.
$ wyl derive tictactoe 'a1 a2 b1 b2 c1' --depth 9 2> /dev/null | grep 'concept crit\|example\|near_miss'
concept criterion_0
    example "3/oo1/xxx o"
concept criterion_1
    example "3/oo1/xx1 x"
concept criterion_2
    near_miss "3/o2/xx1 o"
concept criterion_3
    near_miss "3/o2/x2 x"
concept criterion_4
    near_miss "3/3/x2 o"
concept criterion_5
    near_miss "3/3/3 x"
$ printf '[Event "?"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n[Event "?"]\n\n1. e4 *\n' > fool.pgn
> wyl derive chess fool.pgn -o fool.wyl | tail -n 16; wyl test fool.wyl:criterion_1 '6k1/5ppp/8/8/8/8/8/R3K3 w - -'
The goal
  criterion_0: the side to move is in mate
Back through Qh4#, by black
  criterion_1: some move leads to criterion_0 (as in this game)
    kept as a search
Back through g4, by white
  criterion_2: every move leads to criterion_1 (not so in this game: the loser had a way out)
    kept as a search
Back through e5, by black
  criterion_3: some move leads to criterion_2 (not so in this game: the loser had a way out)
    kept as a search
Back through f3, by white
  criterion_4: every move leads to criterion_3 (not so in this game: the loser had a way out)
    kept as a search
Barring a win
  draw_0 to draw_4: no criterion up to that one holds
true
$ wyl derive checkers '2-6 10x1' --from B:W10:B2 2> /dev/null | grep -c '^concept'
6

# Every game derives criteria from its own play, and is played by them.
$ for game in tictactoe connect4 checkers breakthrough losalamos chess hex gomoku reversi; do
>     wyl derive $game --depth 2 -o own_$game.wyl > /dev/null &&
>         echo $game $(wyl play own_$game.wyl --against random --budget 3000 | grep -c '^A win\|^A draw')
> done
tictactoe 1
connect4 1
checkers 1
breakthrough 1
losalamos 1
chess 1
hex 1
gomoku 1
reversi 1
$ wyl check $(sample own_*.wyl)

# Where moves only place a piece, the first criteria are conditions on the board, with no move.
$ grep -c '^    \(exists\|forall\)' own_{tictactoe,gomoku,connect4,chess}.wyl
own_tictactoe.wyl:0
own_gomoku.wyl:0
own_connect4.wyl:1
own_chess.wyl:2

# A condition assumes a valid position, and here a move can make an invalid one.
$ sed 's/own at b, own at c/enemy at b, own at c/; s/3 x 3/4 x 4/' "$ROOT/domains/tictactoe/tictactoe.wyl" > sandwich.wyl
$ wyl derive sandwich.wyl --depth 1 2>&1 | grep 'warning\|hint\|exists' | sed 's/\(wrong\) in .*/\1/'
wyl: warning: the criteria are kept as searches, since the condition for criterion_1 is wrong
hint: play may break a 'valid' rule, which 'wyl check' tests
    exists place

$ wyl derive tictactoe 'b2 b2' -o none.wyl
wyl: error: the game is neither a file nor legal moves: ply 2: illegal move "b2"
[2]
$ wyl derive tictactoe 'b2 a1' -o none.wyl
wyl: error: the game ends in no goal; give one that is played out to a win
[2]
$ wyl derive chess fool.pgn -o fool.pgn
wyl: error: writing fool.pgn would overwrite an input of this command; choose another file
[2]
$ wyl derive tictactoe --term odd -o none.wyl 2>&1 | head -n 1
wyl: error: --term is for terms
$ echo 'game idle board 2 x 2 action put_one(to) when empty to then put own at to' > idle.wyl
> wyl derive idle.wyl -o none.wyl; ls none.wyl
wyl: error: none of 1000 random games ended in a goal; give 'wyl derive' the moves of one that does
ls: cannot access 'none.wyl': No such file or directory
[2]

# A person plays. A slip is refused, and the game goes on.
$ printf 'c1\nb2\nhelp\na2\na3\n' | wyl play tictactoe --from '2o/1x1/o1x x' 2>&1

3  . . o
2  . x .
1  o . x
   a b c

crosses> c1
wyl: error: illegal move "c1"; `help` lists the moves
crosses> b2
wyl: error: illegal move "b2"; `help` lists the moves
crosses> help
Type quit, or a move: b1 a2 c2 a3 b3
crosses> a2

3  . . o
2  x x .
1  o . x
   a b c

noughts: c2

3  . . o
2  x x o
1  o . x
   a b c

crosses> a3

3  x . o
2  x x o
1  o . x
   a b c

A win for crosses.
[2]
$ echo quit | wyl play tictactoe --side crosses | grep -c '^crosses: '
1
$ echo quit | wyl play tictactoe --from '3/oo1/1xx o' --side noughts | grep ': '
noughts: c2, for criterion_0
$ wyl play tictactoe --against self | tail -n 1
A draw.
$ for method in backprop arp arp_plain candidates aq; do
>     wyl play tictactoe --against untrained --games 10 --eager --method $method | awk 'NR > 1 && NR < 12 { drawn += $3 } END { print drawn }'
> done
10
10
10
10
10

# Connect four under a fixed budget: from the first tenth to the last, the cost of a move and the
# share of unknown fall, and the whole run scores well above a half.
$ wyl play connect4 --against untrained --games 400 --budget 2000 --reliability 0.6 --plot run.svg |
>     awk 'NR == 2 { cost = $6; unknown = $7 + 0 } NR >= 2 && NR <= 11 { score += $5 / 10 }
>          NR == 11 { print ($6 < cost), ($7 + 0 < unknown), (score > 0.6) }'
wyl: with a reliability of 0.6, some answers are guesses
1 1 1
$ python3 -c 'from xml.dom.minidom import parse
> for line in parse("run.svg").getElementsByTagName("polyline"): print(len(line.getAttribute("points").split()))'
10
10
10

# By default nothing is guessed.
$ wyl play connect4 --against self --games 20 --budget 2000 --after 0 --eager | awk '/^(criterion|draw)/ { taught += $2; guessed += $3 } END { print (taught > 0), guessed }'
1 0

# Tic-tac-toe's proofs are too short for a model to pay, so it costs what it does with none.
$ run() { wyl play tictactoe --against untrained --games 200 "$@"; }
$ run > default; run --after 2000000000 | cmp - default; run --reliability 0.9 | grep -c '^criterion'
wyl: with a reliability of 0.9, some answers are guesses
0
[1]
$ run --eager | paste - default | awk 'NR > 1 && NR < 12 { extra += $6 - $13 } END { print (extra > 0) }'
1

# What is learned is saved: the same games then cost less.
$ cost() { wyl play tictactoe --against self --games 2 --eager --memory kept "$@" | awk 'NR == 2 { print $6 }'; }
> first=$(cost); ((10 * $(cost) < first)) && echo cheaper
cheaper
$ cp kept before; wyl play connect4 --against self --memory kept
wyl: error: cannot go on from 'kept': it was learned in tictactoe, not in connect4
[2]
$ wyl play tictactoe --against self --depth 1 --memory kept
wyl: error: cannot go on from 'kept': it has learned criterion_2, which is not among these criteria
[2]
$ head -c 5000 kept > short; wyl play tictactoe --against self --memory short
wyl: error: cannot go on from 'short': the saved learner is damaged or cut short
[2]
$ wyl play tictactoe --against self --memory fool.pgn; cmp kept before
wyl: error: cannot go on from 'fool.pgn': it was not saved by 'wyl play'

# Proofs do not outlive the rules that they were made under.
$ mkdir changed; sed 's/^valid.*//' "$ROOT/domains/tictactoe/tictactoe.wyl" > changed/tictactoe.wyl
> (cd changed; cp ../kept .; wyl play tictactoe.wyl --against self --games 2 --eager --memory kept | awk -v first=$first 'NR == 2 { print ($6 * 2 > first) }')
wyl: the rules or criteria have changed since 'kept' was saved, so its fast definitions must earn trust again
1

# The first format stays readable.
$ cp "$ROOT"/tests/saved/* .; wyl play pairs.wyl --against self --games 2 --memory format_1.learned | tail -n 2
concept       instances     guessed   checked   caught  trusted
criterion_0          26           0         0        0  -

# A released file keeps its models and proofs, though the criteria and the game's comments have changed.
$ again() { wyl play connect4 --against self --games 2 --depth 2 --from '7/7/oxoxoxo/xoxoxox/xoxoxox/oxoxoxo o' "$@"; }
$ again | sed -n 2p; again --memory released_connect4.learned | sed -n '2p;/^crit/p'
       1       0       0       1   0.000          83     0.0%
       1       0       0       1   0.000          13     0.0%
criterion_0         440           0         0        0  -
criterion_1          84           0         0        0  -
criterion_2          27           0         0        0  -

$ for words in '--reliability 95' '--reliability nan' '--side red' '--against nobody' '--memory a --plot a' '--memory nowhere/a --against self --depth 0'; do
>     wyl play tictactoe $words 2>&1 > /dev/null < /dev/null | head -n 1; done
wyl: error: --reliability must be above 0 and at most 1, as in 0.95, not '95'
wyl: error: --reliability must be above 0 and at most 1, as in 0.95, not 'nan'
wyl: error: --side must be crosses or noughts, not 'red'
wyl: error: --against must be person, self, random or untrained, not 'nobody'
wyl: error: --memory and --plot name one file
wyl: error: cannot write nowhere/a: No such file or directory
