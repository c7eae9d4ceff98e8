# One example keeps its pieces as constants, and frees its squares.
$ wyl learn checkers trap -e B:W10:BK2
use checkers

concept trap
    global king_sq, man_sq
    forall step(piece: king, from: king_sq, to: step_to)
    exists jump(piece: man, from: man_sq, over: step_to)
    goal   loss

    example "B:W10:BK2"
learned trap from 1 example: loss after 2 plies
  in every example, ply 1's step has piece: king
  in every example, ply 2's jump has piece: man
these stay constants; to free one, add an example in which it differs

# With an odd depth the side to move wins.
$ wyl learn chess back_rank -e '6k1/5ppp/8/8/8/8/8/R3K3 w - -' -e '1r2k3/8/8/8/8/8/5PPP/6K1 b - -'
use chess

concept back_rank
    exists move(piece: rook, takes: none, becomes: none)
    goal   mate

    example "1r2k3/8/8/8/8/8/5PPP/6K1 b - - 0 1"
    example "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
learned back_rank from 2 examples: mate after 1 ply
  in every example, ply 1's move has piece: rook, takes: none, becomes: none
these stay constants; to free one, add an example in which it differs

# A pawn could take this queen too, but the knight that gave check has more in common with the note.
$ wyl learn chess fork --depth 2 -e '4k3/1q6/P2N4/8/8/8/8/6K1 b - -' 2>/dev/null
use chess

concept fork
    global knight_sq, king_sq, queen_sq, move_dir
    note   check(piece: knight, from: knight_sq, to: king_sq)
    forall move(piece: king, from: king_sq, takes: none, becomes: none)
    exists move(piece: knight, from: knight_sq, to: queen_sq, dir: move_dir, takes: queen,
                becomes: none)
    goal   lose_queen

    example "4k3/1q6/P2N4/8/8/8/8/6K1 b - - 0 1"

# A note stays only if every example has it: the second of these is not in check.
$ wyl learn chess mated -e '7k/8/6K1/8/8/8/8/Q7 b - -' -e 'k7/8/1K6/8/8/8/8/7R b - -' --depth 2 2>/dev/null
use chess

concept mated
    forall move(piece: king, takes: none, becomes: none)
    exists move(takes: none, becomes: none)
    goal   mate

    example "7k/8/6K1/8/8/8/8/Q7 b - - 0 1"
    example "k7/8/1K6/8/8/8/8/7R b - - 0 1"

# Examples whose moves are of different actions make a line each.
$ wyl learn checkers lost -e B:W10:BK2 -e B:W14,21:B10
use checkers

concept lost
    global king_sq, man_sq
    forall step(piece: king, from: king_sq, to: step_to)
    exists jump(piece: man, from: man_sq, over: step_to)
    goal   loss
or
    forall jump(piece: man, over: jump_to_2, to: jump_to)
    exists jump(piece: man, over: jump_to, to: jump_to_2)
    goal   loss

    example "B:W10:BK2"
    example "B:W14,21:B10"
learned lost from 2 examples: loss after 2 plies
the examples have no common line, so the concept has 2
line 1 is from "B:W10:BK2"
  in every example, ply 1's step has piece: king
  in every example, ply 2's jump has piece: man
line 2 is from "B:W14,21:B10"
  in every example, ply 1's jump has piece: man
  in every example, ply 2's jump has piece: man
these stay constants; to free one, add an example in which it differs

# A later lesson extends the file, and leaves all else in it alone.
$ wyl learn checkers trap -e B:W10:BK2 -o book.wyl 2>/dev/null
$ sed -i -e '1i # My book' -e 's/example.*/&  # the first/' book.wyl
$ printf '\nconcept stuck  # by hand\n    goal loss' >> book.wyl
$ echo B:WK9:BK1 > miss.fen
$ wyl learn checkers trap -e W:W15:BK7 -e B:W10:BK2 --not miss.fen -o book.wyl
learned trap from 2 examples: loss after 2 plies
no constants were kept
$ wyl learn checkers later "$ROOT/domains/checkers/trap_in_2.fen" --use book.wyl:trap -o book.wyl 2>/dev/null
$ cat book.wyl
# My book
use checkers

# Learned by wyl: trap, checksum 0f1fb2ed
concept trap
    global step_piece, step_from, jump_piece, jump_from
    forall step(piece: step_piece, from: step_from, to: step_to)
    exists jump(piece: jump_piece, from: jump_from, over: step_to)
    goal   loss

    example "B:W10:BK2"  # the first
    example "W:W15:BK7"
    near_miss "B:WK9:BK1"

concept stuck  # by hand
    goal loss

# Learned by wyl: later, checksum 39ff963d
concept later
    global step_piece, step_from, step_piece_2, step_from_2
    forall step(piece: step_piece, from: step_from) unless loss
    exists step(piece: step_piece_2, from: step_from_2)
    goal   trap

    example "B:WK15:BK16"
    example "W:W23:B7"
    example "W:W26:BK10"
$ cp book.wyl before.wyl && wyl learn checkers later -o book.wyl </dev/null 2>/dev/null && cmp before.wyl book.wyl

# A lesson that fails leaves the file as it was.
$ echo W:W15:BK7 > miss.fen
$ wyl learn checkers trap --not miss.fen -o book.wyl </dev/null
(standard input): warning: it holds no position
miss.fen:1: error: the learned concept covers the near miss "W:W15:BK7"
hint: no fact or invented term tells the examples from the near misses; check their labels, or let --noise set some aside
[2]
$ wyl learn checkers stuck -e B:W10:BK2 -o book.wyl
book.wyl:15:9: error: 'stuck' keeps no examples, so a lesson would replace it, not extend it
   15 | concept stuck  # by hand
      |         ^~~~~
hint: choose another name or file, or add --force to replace the rule
[2]
$ wyl learn chess fork "$ROOT/domains/chess/knight_fork.fen" -o book.wyl
wyl: error: 'chess' and 'book.wyl' are of different games
[2]
$ cmp before.wyl book.wyl
$ echo 'my notes' > notes.txt && wyl learn checkers trap -e B:W10:BK2 -o notes.txt
notes.txt:1:1: error: did not expect 'my' here
    1 | my notes
      | ^~
wyl: note: notes.txt was left as it is, since a lesson can only extend it
[2]
$ cat notes.txt
my notes

# A file that is used is named from the output's folder.
$ mkdir -p 'my "traps"' deep/er && cp "$ROOT/domains/checkers/trap.wyl" 'my "traps"'
$ wyl learn checkers t2 -e B:WK15:BK16 --use 'my "traps"/trap.wyl' -o deep/er/t2.wyl 2>/dev/null
$ grep use deep/er/t2.wyl
use checkers
use "../../my \"traps\"/trap.wyl"
$ (cd deep && wyl test er/t2.wyl B:WK15:BK16)
true

# Examples that teach nothing are named.
$ printf '%s\n' B:W10:BK2 B:WK32:BK1 > two.fen && wyl learn checkers c two.fen -o c.wyl
two.fen:2: error: the example "B:WK32:BK1" reaches no goal within 8 plies
hint: check the position and the side to move, give a greater --depth, or add a goal with --use
[2]
$ wyl learn checkers c -e B:WK16,23:B8 --depth 4
use checkers

concept c
    best   step(piece: man, to: step_to)
    exists step(piece: king, from: king_sq, to: step_to_2)
    forall step(piece: man, from: step_to, to: king_sq)
    exists jump(piece: king, from: step_to_2, over: king_sq, to: step_to)
    goal   loss

    example "B:WK16,23:B8"
learned c from 1 example: loss after 4 plies
  in every example, ply 1's step has piece: man
  in every example, ply 2's step has piece: king
  in every example, ply 3's step has piece: man
  in every example, ply 4's jump has piece: king
these stay constants; to free one, add an example in which it differs
$ wyl learn checkers c -e B:WK15:BK16 --depth 2
(-e number 1): error: the example "B:WK15:BK16" reaches no goal after exactly 2 plies
hint: it does reach loss after 4 plies; see --depth and --goal
[2]
$ wyl learn chess c "$ROOT/domains/chess/skewer.fen" --depth 2 --goal mate 2>&1 | sed "s|$ROOT/||"
domains/chess/skewer.fen:1: error: the example "1B4k1/2p3b1/8/8/3K4/8/8/Q7 w - - 0 1" does not reach mate after exactly 2 plies
hint: it does reach lose_queen after 2 plies; see --depth and --goal
domains/chess/skewer.fen:2: error: the example "2q5/8/8/2k5/8/8/8/2R3K1 b - - 0 1" does not reach mate after exactly 2 plies
hint: it does reach lose_queen after 2 plies; see --depth and --goal
$ test -e c.wyl
[1]

# Bad input.
$ printf '%s\n' B:W10:BK2 B:W99:B1 > bad.fen && wyl learn checkers c bad.fen -e nonsense
bad.fen:2: error: there is no square 99
(-e number 1): error: not a position of checkers, which looks like B:W21-32:B1-12
[2]
$ wyl learn checkers c missing.fen
missing.fen: error: cannot open: No such file or directory
[2]
$ wyl learn checkers c </dev/null
(standard input): warning: it holds no position
wyl: error: there are no examples; give a file of positions, or -e POSITION
[2]
$ wyl learn checkers 'my trap' -e B:W10:BK2
wyl: error: 'my trap' cannot name a concept; use letters, digits and '_'
usage: wyl learn DOMAIN NAME [FILE...] [-e POSITION]... [OPTION]...
See 'wyl learn --help'.
[2]
$ wyl learn checkers c -e B:W10:BK2 --goal mate
wyl: error: there is no goal 'mate'; give loss, lose_material, or a concept that --use names
[2]
$ wyl learn checkers c -e B:W10:BK2 --depth 17
wyl: error: --depth must be a whole number from 0 to 16, not '17'
[2]
$ wyl learn checkers c -e B:W10:BK2 --use chess/skewer
wyl: error: 'checkers' and 'chess/skewer' are of different games
[2]
$ wyl learn checkers trap -e B:WK15:BK16 --use checkers/trap
wyl: error: the lesson uses a concept named 'trap' already; choose another name, or extend that one's file with -o
[2]
$ for a in $(seq 5 28); do for b in $(seq 5 28); do [ $a = $b ] || printf '%s:W%s:B%s\n' B $a $b W $a $b; done; done > many.fen
$ wyl learn checkers c many.fen
many.fen:1001: error: a lesson takes at most 1000 examples, and as many near misses
[2]

# A game of one's own, in which stones are dropped.
$ cat > noughts.wyl <<'END'
> game noughts
> board 3 x 3
> sides first, second
> pieces stone
> directions lines = north(0, 1), east(1, 0), north_east(1, 1), north_west(-1, 1)
> query beaten when enemy at a, a -dir-> b -dir-> c, enemy at b, enemy at c
> action drop(to) when empty to then put stone at to
> end when beaten
> goal loss when beaten
> start "3/3/3 x"
> END
$ wyl learn noughts.wyl two_threats -e 'x1x/1o1/o1x o' -o two_threats.wyl && cat two_threats.wyl
learned two_threats from 1 example: loss after 2 plies
no constants were kept
use "noughts.wyl"

# Learned by wyl: two_threats, checksum 8e5c3156
concept two_threats
    forall drop
    exists drop
    goal   loss

    example "x1x/1o1/o1x o"
$ wyl test two_threats.wyl 'xx1/xo1/2o o' 'x1x/1o1/3 o' 'x1o/1o1/x1x o'
true
false
true

# A search that would take too long stops, and says how far it got.
$ wyl learn chess c -e 'r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P4/2PBPN2/PP1N1PPP/R1BQ1RK1 w - -' 2>&1 | sed 's/within [5-7]/within N/'
(-e number 1): error: the example "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P4/2PBPN2/PP1N1PPP/R1BQ1RK1 w - - 0 1" reaches no goal within N plies (the search stopped there, at its budget)
hint: check the position and the side to move, give a greater --depth, or add a goal with --use

# The manual's sessions are real.
$ sed -n '/^```$/,/^```$/{/^```/!p}' "$ROOT/docs/reference/learning.md" > manual
$ mkdir fresh && grep '^\$ ' manual | while read -r line; do echo "$line"; (cd fresh && eval "${line#??}" 2>&1); done | diff manual -
