# The shipped concepts are what `wyl learn` makes of the shipped lessons.
$ relearn() { wyl learn "${1%/*}" "${1#*/}" "$ROOT/domains/$1.fen" "${@:2}" | cmp - "$ROOT/domains/$1.wyl"; }
$ relearn checkers/trap
learned trap from 2 examples: loss after 2 plies
no constants were kept
$ relearn checkers/trap_in_2 --use checkers/trap
learned trap_in_2 from 3 examples: trap after 2 plies
no constants were kept
$ relearn chess/knight_fork
learned knight_fork from 2 examples: lose_queen after 2 plies
  in every example, the note check has piece: knight
  in every example, ply 1's move has piece: king, takes: none, becomes: none
  in every example, ply 2's move has piece: knight, takes: queen, becomes: none
these stay constants; to free one, add an example in which it differs
$ relearn chess/skewer
learned skewer from 2 examples: lose_queen after 2 plies
  in every example, ply 1's move has piece: king, takes: none, becomes: none
  in every example, ply 2's move has takes: queen, becomes: none
these stay constants; to free one, add an example in which it differs

# The thesis's tests, by the recognizer and by the test interpreter.
$ both() { paste <(wyl test "$@") <(wyl test --slow "$@"); }
$ both checkers/trap B:W23:B15 B:WK30:BK29 B:W10:B2 B:WK9:BK1
true	true
true	true
true	true
false	false
$ both checkers/trap_in_2 W:W25:BK17 B:WK7:BK6
true	true
false	false
$ both chess/knight_fork '1k6/8/8/8/3Q4/5n2/8/6K1 w - -' \
> '1k6/8/6B1/8/5p2/8/2n5/Q3K3 w - -' '5k2/1q6/3N4/8/8/8/8/6K1 b - -'
true	true
false	false
false	false
$ both chess/skewer '8/8/8/q2k3Q/8/8/8/6K1 b - -' \
> '1B4k1/6b1/2p5/8/3K4/8/8/Q7 w - -' '2q5/8/8/2k5/8/1n6/8/2R3K1 b - -'
true	true
false	false
false	false

# Neither the order of the examples nor a repeat makes a difference.
$ for order in '1 2 3' '1 3 2' '2 1 3' '2 3 1' '3 1 2' '3 2 1 3'; do
>   for n in $order; do sed -n "${n}p" "$ROOT/domains/checkers/trap_in_2.fen"; done |
>     wyl learn checkers trap_in_2 --use checkers/trap 2>/dev/null | cmp - "$ROOT/domains/checkers/trap_in_2.wyl"
> done
