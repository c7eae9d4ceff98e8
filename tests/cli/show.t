# `wyl show`, and the drawing of boards.

$ wyl show losalamos --after 'c3, d4'
$ wyl show checkers B:W18,K27:B14,K1
$ wyl show tictactoe --after 'a1 a2' --after 'b1 b2 c1'
$ wyl show hex --after k11 | sed -n '1,3p;12p'
$ wyl show "$ROOT/tests/games/hops.wyl" | sed '/^$/q'
$ wyl show tictactoe --after 'a1 a1'
$ wyl show connect4 '7/7/7/7/x6/7 o'

# Colour is for a terminal alone, and adds nothing else.
$ on_terminal() { TERM=xterm script -qc "env $1 wyl show reversi" /dev/null | tr -d '\r'; }
$ on_terminal NO_COLOR= | grep -c $'\e'
8
$ on_terminal NO_COLOR= | sed 's/\x1b[^m]*m//g' | cmp - <(on_terminal NO_COLOR=1)
