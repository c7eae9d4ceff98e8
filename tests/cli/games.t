# The built-in games beside chess and checkers. tests/unit/test_games.c compares them with plain C.

# Published counts, and lengths within those of Regular Boardgames' rules.
$ for trial in 'tictactoe 9' 'connect4 7' 'gomoku 3' 'breakthrough 4' 'reversi 7' 'losalamos 5'; do wyl perft $trial; done
127872
823536
11239200
256036
55092
191846
$ for most in connect4:36 hex:46 gomoku:48 reversi:77; do
>     game=${most%:*}; (($(wc -l < "$ROOT/domains/$game/$game.wyl") <= ${most#*:})) || echo "$game is too long"
> done

# The shipped concepts are what `wyl learn` makes of the shipped examples.
$ relearn() { wyl learn "${1%/*}" "${1#*/}" "$ROOT/domains/$1.fen" "${@:2}" 2> said | cmp - "$ROOT/domains/$1.wyl"; }
$ for concept in {tictactoe,connect4,gomoku,hex}/double_threat breakthrough/{runner,unstoppable_runner} \
>     reversi/corner_given_up losalamos/{knight_fork,skewer}; do relearn $concept; done
$ for game in tictactoe connect4 hex; do relearn $game/fork --use $game/double_threat; done
$ relearn gomoku/open_three --use gomoku/open_four
$ relearn reversi/squeeze --use reversi/corner_given_up --depth 1 --goal corner_given_up
$ relearn gomoku/open_four --not - < "$ROOT/domains/gomoku/open_four.not.fen"; cat said
learned open_four from 2 examples: loss after 2 plies
notes after the first move were added, to exclude the near miss at (standard input):1
no constants were kept

# Without the near miss, the same examples teach only the double threat.
$ wyl learn gomoku open_four "$ROOT/domains/gomoku/open_four.fen" 2> said | grep -c note
0
[1]

# An open four, a split double four in one line, two parallel fours, and a four that is closed.
$ board() { echo "15/15/15/15/15/15/15/$1/15/$2/15/15/15/15/15 o"; }
$ for rows in '3xxxx8 15' '3x1xxx1x5 15' 'xxxx11 xxxx11' '2oxxxx8 15'; do board $rows; done |
>     wyl test gomoku/double_threat --also gomoku/open_four
true	true
true	false
true	false
false	false

# Gomoku's double threat makes no move, and has no loop. A concept that needs them shows these words.
$ searches() { wyl check $1 --dump plan | grep -q -e 'state(' -e '_over('; }
$ searches gomoku/double_threat
[1]
$ searches hex/fork

# Los Alamos: a fork, the knight taken instead, a skewer, and the queen able to step between.
$ wyl test losalamos/knight_fork --also losalamos/skewer 'k3q1/2N3/6/6/6/K5 b - -' 'k3q1/2N2r/6/6/6/K5 b - -' \
>     '6/R1k2q/6/6/6/K5 b - -' '6/R1k2q/1r4/6/6/K5 b - -'
true	false
false	false
false	true
false	false

# Its games scan as chess's do, and the other variant's are skipped.
$ cat > games.pgn <<'END'
> [Variant "Los Alamos"]
>
> 1. Nd3 c4 2. b3 cxd3 3. exd3 *
>
> [Variant "losalamos"]
> [FEN "k3q1/6/6/3N2/6/K5 w - - 0 1"]
>
> 1. Nc5+ Kb6 2. Nxe6 1-0
> END
$ wyl scan losalamos/knight_fork games.pgn
games.pgn:8: game 2, ply 1: k3q1/2N3/6/6/6/K5 b - - 1 1 ; white takes a queen within 2 plies, starting with Kb6 (played)
$ wyl positions losalamos games.pgn -c
10
$ wyl positions chess games.pgn -c
games.pgn:1: warning: game 1 skipped: its Variant is "Los Alamos", which the domain losalamos reads
games.pgn:5: warning: game 2 skipped: its Variant is "losalamos", which the domain losalamos reads
0

# A finished game of reversi: the winner passes, and the loser is then to move.
$ wyl show reversi '8/8/8/3xx3/3x4/8/8/7o x' | tail -n 2
black to move, with 1 legal move:
  pass
$ wyl show reversi '8/8/8/3xx3/3x4/8/8/7o x' --after pass | tail -n 1
white to move, in goal loss, with no legal move
$ wyl show reversi '8/8/8/3x4/8/8/8/7o x' | tail -n 1
black to move, with no legal move
