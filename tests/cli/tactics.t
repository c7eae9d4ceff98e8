# Each concept of the library is what `wyl learn` makes of the positions beside it, 40 at most.
$ cd "$ROOT/domains/chess" && for lesson in *.not.csv; do
>   name=${lesson%.not.csv}
>   wyl learn chess $name $name.csv --not $lesson 2>/dev/null | cmp - $name.wyl
>   (($(grep -c ^....example $name.wyl) <= 40 && $(grep -c ^....near_miss $name.wyl) <= 40)) && echo $name
> done; cd "$OLDPWD"
$ wyl learn checkers two_for_one "$ROOT/domains/checkers/two_for_one.fen" | cmp - "$ROOT/domains/checkers/two_for_one.wyl"
$ wyl test checkers/two_for_one B:W8,22,K24:B11,16,21 B:W21-32:B1-12

# `learn` says what it added and why. The order of the positions makes no difference.
$ lib=$ROOT/domains/chess
$ reversed() { head -n 1 "$1" && tail -n +2 "$1" | tac; }
$ reversed "$lib/double_check_mate.csv" > yes.csv && reversed "$lib/double_check_mate.not.csv" > no.csv
$ wyl learn chess double_check_mate yes.csv --not no.csv | cmp - "$lib/double_check_mate.wyl"

# A concept with lines of several depths is learned again from its own file, which has no solutions.
$ cp "$lib/double_check_mate.wyl" again.wyl && wyl learn chess double_check_mate -o again.wyl </dev/null 2>/dev/null
$ wyl check again.wyl && grep -c -e 'goal   mate' again.wyl

# With a background, no near miss is needed.
$ head -n 13 "$lib/fork.csv" > forks.csv
$ others="--background $lib/fork.not.csv --background $lib/pin_attack.csv --background $lib/skewer_attack.csv"
$ wyl learn chess fork forks.csv $others | grep -v example

# Noise: an example with no proof, one of another kind, and a near miss that is an example.
$ sed -n 2p "$lib/skewer_attack.csv" >> forks.csv && sed -n '1p;20p' "$lib/fork.csv" > wrong.csv
$ stalemate='7k/5Q2/6K1/8/8/8/8/8 b - -'
$ wyl learn chess fork forks.csv -e "$stalemate" --not wrong.csv $others --noise 3 -o noisy.wyl
$ wyl check noisy.wyl && grep -c -e example -e near_miss noisy.wyl
$ wyl learn chess fork forks.csv -e "$stalemate" $others -o strict.wyl
$ wyl learn chess fork forks.csv $others -o strict.wyl 2>/dev/null && grep -c example strict.wyl
$ wyl learn chess fork forks.csv --noise -1

# With few near misses, a line keeps all that the examples share, and gains only what they force.
$ echo B:W23:B15 > miss.fen
$ wyl learn checkers trap -e B:W10:BK2 -e W:W15:BK7 --not miss.fen
$ echo '7k/5K2/8/8/8/8/8/R7 w - -' > miss.fen
$ wyl learn chess c -e '6k1/5ppp/8/8/8/8/8/R3K3 w - -' -e '1r2k3/8/8/8/8/8/5PPP/6K1 b - -' --not miss.fen

# Examples that have no aim in common make a line each.
$ wyl learn checkers c -e B:W10:BK2 -e B:WK15:BK16 2>&1 | grep -e goal -e ^line

# Regions, and the facts of a game of one's own.
$ cat > noughts.wyl <<'END'
> game noughts
> board 3 x 3
> directions lines = north(0, 1), east(1, 0), north_east(1, 1), north_west(-1, 1)
> region corners = a1, a3, c1, c3
> query beaten when enemy at a, a -dir-> b -dir-> c, enemy at b, enemy at c
> action drop(to) when empty to then put own at to
> end when beaten
> goal loss when beaten
> number room = count(sq: empty sq)
> facts room
> END
$ printf '%s\n' 'x1x/oo1/3 x' 'x2/1oo/x2 x' > miss.fen
$ wyl learn noughts.wyl c -e 'xx1/oo1/3 x' -e 'o2/1x1/o1x x' -e 'oo1/3/1xx x' -e '1o1/x1o/x2 x' --not miss.fen 2>&1 | grep -v -e example -e near_miss
$ printf '%s\n' 'xx1/oox/o2 x' 'oo1/x1o/xox x' > miss.fen
$ wyl learn noughts.wyl c -e 'xx1/oo1/3 x' -e 'oo1/3/1xx x' -e 'x1x/oo1/3 x' --not miss.fen 2>&1 | grep -v -e example -e near_miss
