# What `wyl check` finds in a game by playing it. check.t holds that the built-in games pass.

$ game() { printf '%s\n' 'game g board 4 x 4 directions north(0, 1), east(1, 0), west(-1, 0)' \
>     'action place(to) when empty to then put own at to' "$@" > g.wyl
>     wyl check g.wyl 2> said; local status=$?
>     sed -E '/^hint/{s/"[^"]*"/POSITION/g; s/[a-d][1-4](-[a-d][1-4])?/MOVE/}' said; return $status; }

# A proof makes an error, and a sample only a warning.
$ game 'action lift(to) when empty to, own at to then remove to'
g.wyl:3:17: error: the action 'lift' can never give a move
    3 | action lift(to) when empty to, own at to then remove to
      |                 ^~~~~~~~~~~~~~~~~~~~~~~~
hint: its conditions cannot all hold on this board
[2]
$ game 'action climb(from, to) when own at from, from -north-> to' '  when from in rank last, from -north-> to'
g.wyl:4:3: error: this clause of 'climb' can never give a move
    4 |   when from in rank last, from -north-> to
      |   ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: its conditions cannot all hold on this board
[2]
$ game 'action lift(to) when own at to then remove to leaving own at to'
g.wyl:3:17: error: the action 'lift' can never give a move
    3 | action lift(to) when own at to then remove to leaving own at to
      |                 ^~~~~~~~~~~~~~
hint: its conditions cannot all hold on this board
[2]
$ game 'action lift(to) when empty to then remove to' 'turn place else lift'
g.wyl:3:17: warning: the action 'lift' gave no legal move in 50000 random positions
    3 | action lift(to) when empty to then remove to
      |                 ^~~~~~~~~~~~~
hint: that is no proof; try 'wyl show' on a position in which it should

# A clause that needs a rare position is found all the same.
$ game 'action sweep when count(sq: own at sq) = 1, own at c2, enemy at a4 then remove board'

# A symmetry may fail in its moves or its goals, and is tried only where it is claimed.
$ game 'action step(from, to) when own at from, from -north-> to, empty to then move from -> to' \
>     'symmetry flip_files' 'symmetry flip_ranks'
g.wyl:5:10: error: this symmetry does not hold
    5 | symmetry flip_ranks
      |          ^~~~~~~~~~
hint: POSITION has the move MOVE, but its image POSITION has no move with a like result and goals
[2]
$ game 'goal loss when enemy at a1' 'symmetry transpose' 'symmetry half_turn'
g.wyl:5:10: error: this symmetry does not hold
    5 | symmetry half_turn
      |          ^~~~~~~~~
hint: POSITION has the move MOVE, but its image POSITION has no move with a like result and goals
[2]
$ game 'action lift(to) when own at to, any at a1 then remove to' 'symmetry flip_files when enemy at a1, enemy at d1'

# A demand that play breaks, and one that only a position out of reach does.
$ game 'valid "there are at most three stones" when count(sq: any at sq) <= 3'
g.wyl:3:7: error: a legal move can break this demand
    3 | valid "there are at most three stones" when count(sq: any at sq) <= 3
      |       ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: MOVE does so in POSITION
[2]
$ IFS='"' read -r move position _ < <(sed -n 's/^hint: //p' said)
$ wyl show g.wyl "$position" --after "${move%% *}" | grep -o '^[1-4]  .*' | tr -cd xo | wc -c
4
$ game 'counter tax' 'valid "no taxed board is full" when tax = 0 or empty _'
g.wyl:4:7: warning: a legal move can break this demand
    4 | valid "no taxed board is full" when tax = 0 or empty _
      |       ^~~~~~~~~~~~~~~~~~~~~~~~
hint: MOVE does so in POSITION, which is valid but may never arise

# Rules that give too many moves are stopped at once.
$ game 'action scatter(a, b, c, d, e, f) when empty a, empty b, empty c, empty d, empty e, empty f'
wyl: error: a position has more than 1000000 moves, or answers to one note, or a chain more than 10000000 hops
hint: look for slots that nothing ties together, or a chain with too many routes
[2]
$ cat > maze.wyl <<'END'
> game maze board 8 x 8
> directions n(0, 1), e(1, 0), s(0, -1), w(-1, 0), ne(1, 1), nw(-1, 1), se(1, -1), sw(-1, -1)
> action hop(from, over, to) when own at from, from -_-> over -_-> to, any at over, empty to
>     chain from -> to gathering over may stop
> start "oooooooo/8/oooooooo/8/oooooooo/8/oooooooo/x7 x"
> END
$ wyl perft maze.wyl 1
wyl: error: a position has more than 1000000 moves, or answers to one note, or a chain more than 10000000 hops
hint: look for slots that nothing ties together, or a chain with too many routes
[2]
$ echo '1. a1xh1 *' | wyl positions maze.wyl 2>&1 | grep -c 'a chain more than'
1
$ sed -i 's/any at over/empty over/' maze.wyl; wyl perft maze.wyl 1
maze.wyl:3:28: error: 'over' need not hold a piece, so this chain has too many routes
    3 | action hop(from, over, to) when own at from, from -_-> over -_-> to, empty over, empty to
      |                            ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: say 'enemy at' or 'any at' of it
[2]

# So are rules that tie more together than the planner can write out.
$ { echo 'game knot extends chess query tangled when own p0 at s0'
>   for i in $(seq 12); do echo ", own p$i at s$i, attacks(p$((i - 1)), s$((i - 1)), s$i, u$i), attacks(p$i, s$i, s$((i / 2)), v$i), u$i != v$i"; done
>   echo 'goal knotted when tangled'; } > knot.wyl
$ wyl check knot.wyl
wyl: error: the rules of 'knot', with these concepts, are too large to compile
hint: look for a condition that ties many pieces or directions to one another
[2]
