# A recognizer whose search would take too long stops, says so, and is never taken for false.
$ cat > walk.wyl <<END
> game walk board 19 x 3 directions north(0, 1), east(1, 0), south(0, -1), west(-1, 0)
> action step(from, to) when own at from, from -_-> to, empty to then move from -> to
> concept deep $(printf 'exists step %.0s' {1..16}) holds own at sq, sq in file a..c
> END
$ near='o18/19/x18 x' far='15oooo/19/15xxxx x'
$ wyl test walk.wyl "$near" "$far"
wyl: warning: the search stopped at its budget in "15oooo/19/15xxxx x"
true
unknown
$ printf '%s\n' "$far" "$near" | wyl scan walk.wyl
(standard input):1: error: 'deep' is unknown here: the search stopped at its budget
(standard input):2: o18/19/x18 x ; a1-b1
[2]
