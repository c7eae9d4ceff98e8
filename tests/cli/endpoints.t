# Where every example forces the game's worst goal, each ends in it at its own least depth.
$ ends() { wyl learn "$1" c "${@:2}" 2>&1 > c.wyl | grep -e '^learned' -e '^line' -e 'set aside' -e error | cut -c 1-60; }

# Bare positions get the depths that their puzzles' solutions have, whatever the options.
$ lib=$ROOT/domains/chess
$ tail -n +2 "$lib/back_rank_mate.csv" | awk -F, '{ print split($3, moves, " ") - 1 }' | sort | uniq -c | xargs
17 1 20 3
$ sed -E 's/(,[a-h1-8qrbn]+ [a-h1-8qrbn]+) .*/\1/' "$lib/back_rank_mate.csv" | wyl positions chess | awk 'NR % 2' > mates.fen
$ ends chess mates.fen
learned c from 37 examples
line 1 (mate after 3 plies) is from 20 examples
line 2 (mate after 1 ply) is from 17 examples
$ ends chess mates.fen --noise 8 --background "$lib/back_rank_mate.not.csv"
learned c from 37 examples
line 1 (mate after 1 ply) is from 17 examples
line 2 (mate after 3 plies) is from 20 examples

# A queen that hangs does not hide the mate in two.
$ in_one='6k1/5ppp/8/8/8/8/8/R3K3 w - -' hanging='3r2k1/5ppp/8/8/7q/5N2/4R3/4R1K1 w - -'
$ ends chess -e "$hanging"
learned c from 1 example: mate after 3 plies
$ ends chess -e "$hanging" -e "$in_one"
learned c from 2 examples
line 1 (mate after 3 plies) is from "3r2k1/5ppp/8/8/7q/5N2/4
line 2 (mate after 1 ply) is from "6k1/5ppp/8/8/8/8/8/R3K3 w
$ ends chess -e "$hanging" --goal lose_queen
learned c from 1 example: lose_queen after 1 ply

# The same holds when a concept is extended, although its line of three plies covers the mate in one.
$ slow='7k/8/5K2/8/8/8/8/R7 w - -' quick='7k/8/6K1/8/8/8/8/R7 w - -'
$ ends chess -e "$slow" -o grown.wyl; wyl test grown.wyl "$quick"
learned c from 1 example: mate after 3 plies
true
$ ends chess -e "$quick" -o grown.wyl
learned c from 2 examples
line 1 (mate after 3 plies) is from "7k/8/5K2/8/8/8/8/R7 w -
line 2 (mate after 1 ply) is from "7k/8/6K1/8/8/8/8/R7 w - -

# A rule without a checksum, in which both have one depth, counts as unedited.
$ wyl learn chess c -e "$slow" -e "$quick" --depth 3 > old.wyl 2> /dev/null
$ ends chess -e "$hanging" -o old.wyl
learned c from 3 examples
line 1 (mate after 3 plies) is from "3r2k1/5ppp/8/8/7q/5N2/4
line 1 (mate after 3 plies) is from "7k/8/5K2/8/8/8/8/R7 w -
line 2 (mate after 1 ply) is from "7k/8/6K1/8/8/8/8/R7 w - -

# Noise sets aside only what is no mate.
$ ends chess mates.fen -e '7k/5Q2/6K1/8/8/8/8/8 b - -' -e '4k3/8/8/3q4/4P3/8/8/4K3 w - -' --noise 2
learned c from 37 examples
line 1 (mate after 3 plies) is from 20 examples
line 2 (mate after 1 ply) is from 17 examples
(-e number 2): note: set aside the example "4k3/8/8/3q4/4P3/
(-e number 1): note: set aside the example "7k/5Q2/6K1/8/8/8

# If only some examples are mates, the lesson is about what they all gain, with or without noise.
$ gain='4k3/8/8/3q4/4P3/8/8/4K3 w - -' other='2r3k1/5ppp/8/8/7q/5N2/4R3/4R1K1 w - -'
$ ends chess -e "$hanging" -e "$other" -e "$gain"
learned c from 3 examples: lose_queen after 1 ply
$ ends chess -e "$hanging" -e "$other" -e "$gain" --noise 1
learned c from 3 examples: lose_queen after 1 ply

# Philidor's mate takes seven plies, and wins a rook in five. One of the king's moves loses sooner.
$ ends chess "$ROOT/tests/faults/philidor.fen"; grep -c 'unless mate' c.wyl
learned c from 3 examples: mate after 7 plies
1
$ wyl test c.wyl '2r1r2k/6pp/8/6N1/8/1Q6/6PP/6K1 w - -' '2r1r2k/6p1/7p/6N1/8/1Q6/6PP/6K1 w - -'
true
false

# Other games. The wins of connect four are in one ply and in three.
$ ends connect4 -e '7/7/7/7/1ooo3/1xxx3 x' -e '7/7/7/7/2oo3/2xx3 x' -e '7/7/7/7/3oo2/3xx2 x' --noise 1
learned c from 3 examples
line 1 (loss after 1 ply) is from "7/7/7/7/1ooo3/1xxx3 x"
line 2 (loss after 3 plies) is from "7/7/7/7/2oo3/2xx3 x"
line 2 (loss after 3 plies) is from "7/7/7/7/3oo2/3xx2 x"
$ ends checkers -e B:W10:BK2 -e W:W15:BK7 -e B:WK15:BK16 --noise 1
learned c from 3 examples
line 1 (loss after 2 plies) is from "B:W10:BK2"
line 1 (loss after 2 plies) is from "W:W15:BK7"
line 2 (loss after 4 plies) is from "B:WK15:BK16"

# A long search shows its progress on a terminal, and erases it before a message. A pipe gets none.
$ hard='r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P4/2PBPN2/PP1N1PPP/R1BQ1RK1 w - -'
$ shown() { tr '\r\033' '\n^' | grep -a -o -e '^searching to depth' -e '^^\[K.*error' | uniq; }
$ NO_COLOR=1 script -qc "wyl learn chess c -e '$hard'" /dev/null | shown
searching to depth
^[K(-e number 1): error
$ printf '%s\n' "$hard" yes > answers; NO_COLOR=1 script -qc 'wyl teach chess hard < answers' /dev/null | shown
searching to depth
^[Khard.fen:1: error
$ wyl learn chess c -e "$hard" 2>&1 | shown
