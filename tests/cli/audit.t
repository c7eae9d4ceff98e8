# What `wyl check` finds in a game by playing it. check.t holds that the built-in games pass.

$ game() { printf '%s\n' 'game g board 4 x 4 directions north(0, 1), east(1, 0), west(-1, 0)' \
>     'action place(to) when empty to then put own at to' "$@" > g.wyl; wyl check g.wyl; }

# A proof makes an error, and a sample only a warning.
$ game 'action lift(to) when empty to, own at to then remove to'
$ game 'action climb(from, to) when own at from, from -north-> to' '  when from in rank last, from -north-> to'
$ game 'action lift(to) when own at to then remove to leaving own at to'
$ game 'action lift(to) when empty to then remove to' 'turn place else lift'

# A clause that needs a rare position is found all the same.
$ game 'action sweep when count(sq: own at sq) = 1, own at c2, enemy at a4 then remove board'

# A symmetry may fail in its moves, its goals or its validity, and is tried only where it is claimed.
$ game 'action step(from, to) when own at from, from -north-> to, empty to then move from -> to' \
>     'symmetry flip_files' 'symmetry flip_ranks'
$ game 'goal loss when enemy at a1' 'symmetry transpose' 'symmetry half_turn'
$ game 'goal loss when enemy at a1' 'symmetry half_turn when any at a1, any at d4, not enemy at _, no place'
$ game 'action lift(to) when own at to, any at a1 then remove to' 'symmetry flip_files when enemy at a1, enemy at d1'

# A demand that play breaks, and one that only a position out of reach does.
$ game 'valid "there are at most three stones" when count(sq: any at sq) <= 3'
$ game 'counter tax' 'valid "no taxed board is full" when tax = 0 or empty _'

# Rules that give too many moves are stopped at once.
$ game 'action scatter(a, b, c, d, e, f) when empty a, empty b, empty c, empty d, empty e, empty f'
$ cat > maze.wyl <<'END'
> game maze board 8 x 8
> directions n(0, 1), e(1, 0), s(0, -1), w(-1, 0), ne(1, 1), nw(-1, 1), se(1, -1), sw(-1, -1)
> action hop(from, over, to) when own at from, from -_-> over -_-> to, any at over, empty to
>     chain from -> to gathering over may stop
> start "oooooooo/8/oooooooo/8/oooooooo/8/oooooooo/x7 x"
> END
$ wyl perft maze.wyl 1
$ sed -i 's/any at over/empty over/' maze.wyl; wyl perft maze.wyl 1
