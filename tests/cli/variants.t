# The chess variants and draughts, and the constructs that they need. tests/data/variants.sh has many more counts.

# Published counts from the start.
$ for trial in 'crazyhouse 5' 'atomic 4' 'antichess 4' 'horde 4' 'racingkings 4' 'draughts 7'; do wyl perft $trial; done
4888832
197326
153299
23310
296242
1049442

# Each variant is short.
$ for game in chess960 crazyhouse atomic antichess threecheck kingofthehill horde racingkings; do
>     (($(grep -c '^[^#]' "$ROOT/domains/$game/$game.wyl") <= 22)) || echo "$game is too long"
> done

$ status() { wyl show "$@" | sed -n '/ to move/,$p'; }
$ result() { wyl show "$@" | grep ' to move'; }

# Chess960: the king castles where it stands, but not if that uncovers a rook's check, or across an attacked square.
$ for position in '4k3/8/8/8/8/8/8/1RK5 w B' '4k3/8/8/8/8/8/8/rRK5 w B' '4k3/8/8/8/8/8/8/1KR5 w C' '4r1k1/8/8/8/8/8/8/1KR5 w C'; do
>     status chess960 "$position -" | grep -c O-O
> done
1
0
1
0
[1]

# Crazyhouse: a captured piece goes into the hand, as a pawn if it was promoted.
$ wyl show crazyhouse '1r2k3/P7/8/8/8/8/1r6/4K3[] w - - 0 1' --after 'axb8=Q+ Rxb8' | grep '/'
1r2k3/8/8/8/8/8/8/4K3[Rp] w - - 0 1

# A capture gains twice the piece's worth, and a drop gains nothing.
$ cat > gains.wyl <<'END'
> use crazyhouse
> concept gains_six played any holds gain = 6
> concept even played any holds gain = 0
> concept wins_by_drop exists drop goal lose_material
> concept wins exists any goal lose_material
> concept two_rooks holds own hand(rook) = 2, own hand = 3, enemy _ not in hand
> END
$ wyl test gains.wyl '4k3/8/8/8/8/8/n7/R3K3[] w - - moves Rxa2' '4k3/8/8/8/8/8/p7/R3K3[RRQ] w - - moves Q@h1'
true	false	false	true	false
false	true	false	false	true

# Atomic: a blast spares pawns and can end the game, and kings that touch cannot be checked.
$ result atomic '4k3/3pnb2/8/8/8/8/8/4RK2 w - -' --after Rxe7
black to move, in goal mate, with no legal move
$ wyl show atomic '6k1/3pnb2/8/8/8/8/8/4RK2 w - -' --after Rxe7 | grep /
6k1/3p4/8/8/8/8/8/5K2 b - - 0 1
$ wyl perft atomic 1 '8/8/8/8/8/8/3k4/r3K3 w - -'
3

# Antichess: a capture is compulsory, and the side with no move has won.
$ status antichess '8/8/8/8/8/8/p7/R7 w - -'
white to move, in goal mate, with 1 legal move:
  Rxa2
$ result antichess '8/8/8/8/8/8/p7/R7 w - -' --after Rxa2
black to move, having won, with no legal move

# Three-check and King of the Hill.
$ result threecheck --after 'e4 e5 Bc4 Nc6 Bxf7+ Kxf7 Qh5+ g6 Qxg6+'
black to move, in goal mate, with no legal move
$ result kingofthehill '4k3/8/8/8/8/4K3/8/8 w - -' --after Ke4
black to move, in goal mate, with no legal move

# Horde: a double step from the first rank allows no capture en passant.
$ status horde '4k3/8/8/8/8/1p6/8/P7 w - -' --after a3 | grep -c x
0
[1]
$ result horde '4k3/8/8/8/8/1p6/P7/8 b - -' --after bxa2
white to move, in goal mate, with no legal move

# Racing Kings: Black has one move in which to draw, if its king can arrive.
$ result racingkings '7K/8/k7/8/8/8/8/8 b - -'
black to move, in goal mate, with no legal move
$ result racingkings '7K/k7/8/8/8/8/8/8 b - -' --after Ka8
white to move, with no legal move
$ result racingkings '7K/k7/8/8/8/8/8/8 b - -' --after Ka6
white to move, having won, with no legal move

# Draughts: the two ways round a ring of men are one move, unless the chain is not merged.
$ ring='W:W32:B17,18,27,28'
$ wyl perft draughts 1 $ring; wyl perft "$ROOT/tests/games/draughts.wyl" 1 $ring
1
2
$ wyl perft draughts 1 'B:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46:BK17,K24'
14

# An added clause has the inherited `leaving`, and an added condition reaches the inherited clauses.
$ cat > amazon.wyl <<'END'
> game amazon extends chess
> extend action move
>     when piece = queen, own queen at from, attacks(knight, from, to, dir), not own at to, takes at to
>     then move from -> to
>     provided piece != knight
> END
$ wyl perft amazon.wyl 1; wyl perft amazon.wyl 1 '4r1k1/8/8/8/8/8/4Q3/4K3 w - -'
18
10

# An action with no `when` keeps its one clause, and a later game can drop what an earlier one added.
$ printf '%s\n' 'game base board 2 x 1 action pass' > base.wyl
$ printf '%s\n' 'game more extends base extend action pass when again: empty a1' > more.wyl
$ printf '%s\n' 'game less extends more without again' > less.wyl
$ printf '%s\n' 'game plain extends crazyhouse without hand, drop' > plain.wyl
$ wyl perft more.wyl 1; wyl perft less.wyl 1; wyl perft plain.wyl 3
2
1
8902

# Replacing an action with a smaller one may be an accident, unless `without` says so.
$ printf '%s\n' 'game g extends chess' 'action move(piece, from, to, dir, takes = none, becomes = none)' \
>     '    when piece = knight, own knight at from, attacks(piece, from, to, dir), empty to' > g.wyl
$ wyl perft g.wyl 1
g.wyl:2:8: warning: this replaces the inherited action 'move' and its 7 clauses
    2 | action move(piece, from, to, dir, takes = none, becomes = none)
      |        ^~~~
hint: write 'extend action move' to add to it, or 'without move' to replace it
4
$ echo 'without move' >> g.wyl; wyl perft g.wyl 1
4
$ echo 'game g extends tictactoe action place(to) when empty to, to != b2' > g.wyl; wyl perft g.wyl 1 2>&1 | sed -n '1p;$p'
g.wyl:1:33: warning: this replaces the inherited action 'place' and its 1 clause
8

# So may one clause that is a special case of the inherited one, or that has lost its `leaving`. Others are deliberate.
$ replace() { echo "game g extends $1 action $2" > g.wyl; wyl perft g.wyl 0 2>&1 | head -n 1; }
$ replace checkers 'step(piece, from, to) when piece = king, own king at from, from -_->> to, empty to then move from -> to'
g.wyl:1:32: warning: this replaces the inherited action 'step' and its 1 clause
$ replace crazyhouse 'drop(piece, to) when own piece in hand, empty to, to in home then put piece at to'
g.wyl:1:34: warning: this replaces the inherited action 'drop' and its 1 clause
$ replace tictactoe 'place(to) when empty to, to != b2 then put own at to'
1

# A name that only inherited rules still mention must be removed.
$ echo 'game g extends checkers pieces man' > g.wyl; wyl check g.wyl 2>&1 | grep -m 1 hint
hint: if the new game has none, it must say 'without king'
$ echo 'without king' >> g.wyl; wyl perft g.wyl 2
49

# A move that wins without a check is marked like a mate.
$ wyl show kingofthehill '7k/8/8/8/8/2K5/8/8 w' | tail -n 1
  Kb2 Kb3 Kb4 Kc2 Kc4 Kd2 Kd3 Kd4#

# The words that open rules are still names.
$ echo 'game g board 2 x 1 pieces hand, win action extend(merged) when empty merged notation fen hand = "Hh", win = "Ww"' > g.wyl
$ wyl perft g.wyl 1
2

# Wins in one, two and three moves, and a position with none. Plain searches by other programs gave these answers.
$ printf '%s\n' 'B:W31:B11,12,15,26,43' 'W:W26,35,K47:BK19' 'W:WK14:B31' 'W:WK8,11,16,17:BK18,K32,34' > draughts.fen
$ wyl test draughts/win_in_1 -a draughts/win_within_2 -a draughts/win_within_3 < draughts.fen
true	true	true
false	true	true
false	false	true
false	false	false
$ cat > crazyhouse.fen <<'END'
> r4k1r/p3n1pp/2ppqp2/4p3/1Pn1q~1P1/4B3/P1PP1PnP/q2B1KN1[rrbbp] b - - 3 26
> 1n1q1b1N/rppk1Pp1/p3b1Q1/3p3p/4pP2/3PPnPP/PPr1BK2/2B1n2R[rp] b - - 7 30
> rn2qk1r/p1p1pPb1/3pP3/3p3b/1pnPn2P/8/PPPB1PP1/R4K1R[Bqnp] b - - 1 22
> rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1
> END
$ wyl test crazyhouse/mate_in_1 -a crazyhouse/mate_within_2 -a crazyhouse/mate_within_3 < crazyhouse.fen
true	true	true
false	true	true
false	false	true
false	false	false

# The shipped tactics are what `wyl learn` makes of the shipped examples.
$ relearn() { wyl learn "${1%/*}" "${1#*/}" "$ROOT/domains/$1.fen" --depth 3 "${@:2}" 2> said | cmp - "$ROOT/domains/$1.wyl"; }
$ for concept in draughts/{two_for_one,breeches} crazyhouse/{drop_fork,magnet}; do relearn $concept; done
$ for concept in draughts/king_shot crazyhouse/drop_skewer; do relearn $concept --not "$ROOT/domains/$concept.not.fen"; done
$ relearn crazyhouse/smothered_mate --not "$ROOT/domains/crazyhouse/smothered_mate.not.fen" --depth 1

# Every concept agrees with the interpreter and the reference evaluator.
$ for game in draughts crazyhouse; do
>     { echo "use $game"; grep -hv '^use' --exclude $game.wyl "$ROOT/domains/$game"/*.wyl; } > all.wyl
>     head -qn 2 "$ROOT/domains/$game"/*.fen | cat - $game.fen | wyl verify all.wyl 2>&1 | sed 's/.*; //' | uniq -c
> done
      7 0 differ
      8 0 differ

# An explanation names a dropped piece, and says who is mated.
$ wyl explain crazyhouse/mate_in_1 '6rk/6pp/8/8/8/8/8/4K3[N] w - -' --brief | tail -n 1
White plays N@f7#, which drops a knight on f7. Black is mated.
