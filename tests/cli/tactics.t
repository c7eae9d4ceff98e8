# Each concept of the library is what `wyl learn` makes of the positions beside it, 40 at most.
$ cd "$ROOT/domains/chess" && for lesson in *.not.csv; do
>   name=${lesson%.not.csv}
>   (($(grep -c ^....example $name.wyl) <= 40 && $(grep -c ^....near_miss $name.wyl) <= 40)) && echo $name
> done
back_rank_mate
discovered_attack
double_check_mate
fork
pin_attack
skewer_attack
smothered_mate
trapped_piece
$ for lesson in $(sample *.not.csv); do
>   name=${lesson%.not.csv}
>   wyl learn chess $name $name.csv --not $lesson 2>/dev/null | cmp - $name.wyl
> done; cd "$OLDPWD"
$ wyl learn checkers two_for_one "$ROOT/domains/checkers/two_for_one.fen" | cmp - "$ROOT/domains/checkers/two_for_one.wyl"
learned two_for_one from 10 examples: lose_material after 3 plies
no constants were kept
$ wyl test checkers/two_for_one B:W8,22,K24:B11,16,21 B:W21-32:B1-12
true
false

# `learn` says what it added and why. The order of the positions makes no difference.
$ lib=$ROOT/domains/chess
$ reversed() { head -n 1 "$1" && tail -n +2 "$1" | tac; }
$ reversed "$lib/double_check_mate.csv" > yes.csv && reversed "$lib/double_check_mate.not.csv" > no.csv
$ wyl learn chess double_check_mate yes.csv --not no.csv | cmp - "$lib/double_check_mate.wyl"
learned double_check_mate from 33 examples
the examples have no common line, so the concept has 3
line 1 (mate after 1 ply) is from 11 examples
  added checks >= 2 after ply 1, to exclude 11 near misses
line 2 (mate after 3 plies) is from 11 examples
  added checks >= 2 after ply 3, to exclude 22 near misses
line 3 (mate after 3 plies) is from 11 examples
  added checks >= 2 after ply 1, to exclude 22 near misses

# A concept with lines of several depths is learned again from its own file, which has no solutions.
$ cp "$lib/double_check_mate.wyl" again.wyl && wyl learn chess double_check_mate -o again.wyl </dev/null 2>/dev/null
$ wyl check again.wyl && grep -c -e 'goal   mate' again.wyl
3

# With a background, no near miss is needed.
$ head -n 13 "$lib/fork.csv" > forks.csv
$ others="--background $lib/fork.not.csv --background $lib/pin_attack.csv --background $lib/skewer_attack.csv"
$ wyl learn chess fork forks.csv $others | grep -v example
learned fork from 12 examples: lose_material after 3 plies
  added not loose(to_1) after ply 1, to exclude 25 of 102 background positions
  added threatened_by(to_1) >= 2 after ply 1, to exclude 68 of 102 background positions
  on the examples and near misses: precision 1.00 (12 of 12), recall 1.00 (12 of 12)
  on the background: it matches 1 of 102 positions (1.0%)
use chess

concept fork
    exists move(to: to_1)
    holds  not loose(to_1)
    holds  threatened_by(to_1) >= 2
    forall move
    exists move
    goal   lose_material



# Noise: an example with no proof, one of another kind, and a near miss that is an example.
$ sed -n 2p "$lib/skewer_attack.csv" >> forks.csv && sed -n '1p;20p' "$lib/fork.csv" > wrong.csv
$ stalemate='7k/5Q2/6K1/8/8/8/8/8 b - -'
$ wyl learn chess fork forks.csv -e "$stalemate" --not wrong.csv $others --noise 3 -o noisy.wyl
learned fork from 12 examples: lose_material after 3 plies
  added not loose(to_1) after ply 1, to exclude 25 of 102 background positions
  added threatened_by(to_1) >= 2 after ply 1, to exclude 68 of 102 background positions
(-e number 1): note: set aside the example "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1": it has no proof like the others'
forks.csv:14: note: set aside the example "8/6p1/2Q4p/4k3/8/6PP/3pqP2/6K1 w - - 8 1": its proof lacks what the others share
wrong.csv:2: note: set aside the near miss "r2r2k1/4Qppp/1qP1p3/p2pP3/R2P4/1nR1BN2/1P2KPPP/8 b - - 0 1": it is too like the examples
  on the examples and near misses: precision 0.92 (12 of 13), recall 0.86 (12 of 14)
  on the background: it matches 1 of 102 positions (1.0%)
$ wyl check noisy.wyl && grep -c -e example -e near_miss noisy.wyl
12
$ wyl learn chess fork forks.csv -e "$stalemate" $others -o strict.wyl
(-e number 1): error: the example "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1" reaches no goal within 8 plies
hint: check the position and the side to move, give a greater --depth, or add a goal with --use
hint: --noise 1 would let the lesson go on without proofs for all
[2]
$ wyl learn chess fork forks.csv $others -o strict.wyl 2>/dev/null && grep -c example strict.wyl
13
$ wyl learn chess fork forks.csv --noise -1
wyl: error: --noise must be a whole number from 0 to 2000, not '-1'
[2]

# With few near misses, a line keeps all that the examples share, and gains only what they force.
$ echo B:W23:B15 > miss.fen
$ wyl learn checkers trap -e B:W10:BK2 -e W:W15:BK7 --not miss.fen
use checkers

concept trap
    global piece_1, from_1, piece_2, from_2
    forall step(piece: piece_1, from: from_1, to: to_1)
    exists jump(piece: piece_2, from: from_2, over: to_1)
    holds  piece_2 != piece_1
    goal   loss

    example "B:W10:BK2"
    example "W:W15:BK7"
    near_miss "B:W23:B15"
learned trap from 2 examples: loss after 2 plies
  added piece_2 != piece_1, to exclude 1 near miss
$ echo '7k/5K2/8/8/8/8/8/R7 w - -' > miss.fen
$ wyl learn chess c -e '6k1/5ppp/8/8/8/8/8/R3K3 w - -' -e '1r2k3/8/8/8/8/8/5PPP/6K1 b - -' --not miss.fen
use chess

concept c
    exists move(piece: rook, takes: none, becomes: none)
    holds  guarded_steps_ahead <= 0
    goal   mate

    example "1r2k3/8/8/8/8/8/5PPP/6K1 b - - 0 1"
    example "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    near_miss "7k/5K2/8/8/8/8/8/R7 w - - 0 1"
learned c from 2 examples: mate after 1 ply
  in every example, ply 1's move has piece: rook, takes: none, becomes: none
  added guarded_steps_ahead <= 0 after ply 1, to exclude 1 near miss
these stay constants; to free one, add an example in which it differs

# Examples that have no aim in common make a line each.
$ wyl learn checkers c -e B:W10:BK2 -e B:WK15:BK16 2>&1 | grep -e goal -e ^line
    goal   loss
    goal   loss
line 1 (loss after 2 plies) is from "B:W10:BK2"
line 2 (loss after 4 plies) is from "B:WK15:BK16"

# Regions, and the facts of a game of one's own.
$ cat > noughts.wyl <<'END'
> game noughts
> board 3 x 3
> directions lines = north(0, 1), east(1, 0), north_east(1, 1), north_west(-1, 1)
> region corners = a1, a3, c1, c3
> query beaten when enemy at a, a -dir-> b -dir-> c, enemy at b, enemy at c
> action drop(to) when empty to then put own at to
> end when beaten
> goal loss when beaten
> number room = count(sq: empty sq)
> facts room
> END
$ printf '%s\n' 'x1x/oo1/3 x' 'x2/1oo/x2 x' > miss.fen
$ wyl learn noughts.wyl c -e 'xx1/oo1/3 x' -e 'x2/xoo/3 x' -e 'oo1/3/1xx x' -e '2x/oox/3 x' --not miss.fen 2>&1 | grep -v -e example -e near_miss
use "noughts.wyl"

concept c
    exists drop(to: corners)
    goal   loss

  added ply 1's to in corners, to exclude 2 near misses
$ printf '%s\n' 'xx1/oox/o2 x' 'oo1/x1o/xox x' > miss.fen
$ wyl learn noughts.wyl c -e 'xx1/oo1/3 x' -e 'oo1/3/1xx x' -e 'x1x/oo1/3 x' --not miss.fen 2>&1 | grep -v -e example -e near_miss
use "noughts.wyl"

concept c
    exists drop
    holds  room >= 4
    goal   loss

  added room >= 4 after ply 1, to exclude 1 near miss
