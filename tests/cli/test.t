# `wyl test`, on the positions that the lessons hold out.

$ fork='1k6/8/8/8/3Q4/5n2/8/6K1 w - -' skewer='8/8/8/q2k3Q/8/8/8/6K1 b - -'
$ wyl test chess/knight_fork "$fork" '5k2/1q6/3N4/8/8/8/8/6K1 b - -'
true
false
$ wyl test --slow checkers/trap B:W23:B15 B:WK9:BK1
true
false

# Several concepts get a column each.
$ cat "$ROOT"/domains/chess/knight_fork.wyl > both.wyl
$ grep -v '^use' "$ROOT"/domains/chess/skewer.wyl >> both.wyl
$ printf '%s\n' "$fork" "$skewer" > positions
$ wyl test both.wyl < positions
true	false
false	true
$ wyl test both.wyl --slow - < positions
true	false
false	true
$ wyl test chess/skewer --also chess/knight_fork "$fork"
false	true
$ wyl test both.wyl:skewer < positions
false
true

# A bad position keeps its line, and the rest are still answered.
$ wyl test chess/skewer nonsense "$skewer" 2> said
error
true
[2]
$ cat said
wyl: error: position 'nonsense': not a position of chess, which looks like rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
$ printf '%s\n' "$skewer" '8/8/8/8/8/8/8/8 w - -' "$fork" | wyl test chess/skewer 2> said
true
error
false
[2]
$ cat said
(standard input):2: error: illegal position: the rules demand that each side has one king
$ printf '%s\n' nonsense "$skewer" | wyl test chess/skewer 2> /dev/null
error
true
[2]

# Each answer comes before the next line is written.
$ coproc wyl test checkers/trap
$ ask() { echo "$1" >&"${COPROC[1]}"; read -t 20 -r answer <&"${COPROC[0]}" && echo "$answer"; }
$ ask B:W10:B2; ask B:WK9:BK1; ask B:W23:B15
true
false
true
$ exec {COPROC[1]}>&-; wait

$ yes "$fork" | head -n 100000 | wyl test chess/knight_fork | uniq -c
 100000 true
$ wyl test chess/skewer < /dev/null
(standard input): warning: it holds no position

# Endless input stops when the answers have nowhere to go.
$ yes "$fork" | wyl test chess/knight_fork | head -n 1
true
$ yes "$fork" | wyl test chess/knight_fork 2> /dev/null > /dev/full
[2]

$ wyl test chess "$fork"
wyl: error: 'chess' names no concept; 'wyl --help' lists those that are built in
[2]
