# A recognizer whose search would take too long stops, says so, and is never taken for false.
$ cat > walk.wyl <<END
> game walk board 19 x 3 directions north(0, 1), east(1, 0), south(0, -1), west(-1, 0)
> action step(from, to) when own at from, from -_-> to, empty to then move from -> to
> concept deep $(printf 'exists step %.0s' {1..16}) holds own at sq, sq in file a..c
> END
$ near='o18/19/x18 x' far='15oooo/19/15xxxx x'
$ wyl test walk.wyl "$near" "$far"
true
wyl: warning: the search stopped at its budget in "15oooo/19/15xxxx x"
unknown
$ printf '%s\n' "$far" "$near" | wyl scan walk.wyl
(standard input):1: error: 'deep' is unknown here: the search stopped at its budget
(standard input):2: o18/19/x18 x ; a1-b1
[2]

# The budget also limits the loops of one condition, at the root or after moves, and in the interpreter.
$ cp "$ROOT"/tests/faults/{endless_holds,budget,check_crash}.wyl .
$ start='rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1'
$ wyl test endless_holds.wyl "$start" '4k3/8/8/8/8/8/8/4K3 w - -' 2> /dev/null
unknown
false
$ wyl test --slow endless_holds.wyl "$start" 2> /dev/null
unknown
$ cat > late.wyl <<'END'
> use chess
> concept late
>     exists move exists move exists move exists move
>     holds any at a, any at b, any at c, any at d, any at e, rank(a) + rank(b) + rank(c) + rank(d) + rank(e) = 4
> END
$ wyl test late.wyl "$start" 2> /dev/null
unknown

# A function that is cheap by itself passes the budget on, as a chain's hops do to a deep search.
$ wyl check budget.wyl
$ cat > gain.wyl <<END
> game gaining extends "$ROOT/tests/games/draughts.wyl"
> goal lose_material worth 1
> concept shot exists any forall any exists any forall any exists any goal lose_material
> END
$ wyl check gain.wyl

# A condition without parameters is asked beside one that has some.
$ wyl check check_crash.wyl
