# Concepts as the goals of lessons, and learned recursion.

$ pick() { wyl generate "$1" | awk -v step="$2" 'NR % step == 0' | head -n "$3"; }
$ heading() { wyl learn "$@" 2>&1 > /dev/null | head -n 1; }
$ for n in 2 3 8 9; do echo "concept within_$n material KRvK suffers mate within $n"; done | cat <(echo use chess) - > krk.wyl
$ printf '%s\n' 'use "krk.wyl"' 'concept three holds within_3 holds not within_2' \
>     'concept nine holds within_9 holds not within_8' > exactly.wyl

# Eighteen plies are two, given a table for the other sixteen. Each instance is indeed mated in nine.
$ wyl generate exactly.wyl:nine --material KRvK | awk 'NR % 1301 == 0' > nine.fen
$ heading chess ninth nine.fen --use krk.wyl:within_8 -o ninth.wyl
learned ninth from 10 examples: within_8 after 2 plies
$ wyl generate ninth.wyl --material KRvK | wyl test krk.wyl:within_9 | sort -u
true

# A shallow goal, which is searched and never solved.
$ wyl generate exactly.wyl:three --material KRvK | awk 'NR % 101 == 0' > three.fen
$ heading chess third three.fen --use krk.wyl:within_2
learned third from 6 examples: within_2 after 2 plies

# A description serves as the concept that it describes, and so do criteria.
$ echo 'use checkers/trap concept before exists step goal trap' > before.wyl; wyl generate before.wyl --material KvK > before.fen
$ wyl compact checkers/trap --pieces 2 -o described.wyl &> said; heading checkers c before.fen --use described.wyl
learned c from 80 examples: trap_compact after 1 ply
$ wyl derive tictactoe -o criteria.wyl &> said; heading tictactoe c -e '1x1/oxo/3 x' --use criteria.wyl --goal criterion_2
learned c from 1 example: criterion_2 after 1 ply
$ heading tictactoe c -e '1x1/oxo/3 x' --use criteria.wyl:criterion_1
wyl: error: 'criteria.wyl:criterion_1' is not bad for the side to move, so it cannot be a goal
$ heading chess c -e '7k/8/6K1/8/8/8/8/R7 w' --use chess/mate_in_1
wyl: error: 'chess/mate_in_1' is not bad for the side to move, so it cannot be a goal

# A concept brings its own goals, so that the next lesson can excuse a move that loses sooner.
$ printf '%s\n' 'use "krk.wyl"' 'concept next goals within_2 forall move unless within_2 exists move goal within_3' > next.wyl
$ wyl learn chess c nine.fen --use next.wyl --use krk.wyl:within_8 2> said | grep goal
    goals  within_2, within_3, next, within_8
    goal   within_8

# Ten pawn races and ten near misses give the rule of the square, on every position.
$ printf '%s\n' 'use chess/pawn_square' 'concept caught material KPvK holds not pawn_square' > caught.wyl
$ pick chess/pawn_square 33013 10 > races.fen; pick caught.wyl 30011 10 > caught.fen
$ wyl learn chess race races.fen --not caught.fen -o race.wyl; sed -n '/^concept/,/^$/p' race.wyl
learned race from 10 examples: lose_material by repeating move(piece: pawn), from 1 to 5 times
concept race
    material KPvK
    forces lose_material by move(piece: pawn)
or
    suffers lose_material by move(piece: pawn)

$ cmp <(wyl generate race.wyl | sort) <(wyl generate chess/pawn_square | sort)
$ wyl explain race.wyl '8/8/8/2P5/8/8/8/K6k w' | grep -o 'c8=.' | uniq
c8=Q

# It can be extended. Near misses that are longer races bring `within`, and one side's examples one line.
$ heading chess race -e '8/8/8/8/8/8/P7/K6k w' -o race.wyl
learned race from 11 examples: lose_material by repeating move(piece: pawn), from 1 to 5 times
$ short=(-e '8/P7/8/8/8/8/k7/7K w' -e '8/8/8/2P5/8/8/8/K6k w')
$ wyl learn chess race "${short[@]}" --not <(echo '8/8/8/8/P7/8/8/K6k w') | sed -n '/^concept/,/^$/p'
learned race from 2 examples: lose_material by repeating move(piece: pawn), from 1 to 3 times; near misses rule out more
concept race
    material KPvK
    forces lose_material within 3 by move(piece: pawn)


# An example that needs the king is an outlier, or else ends the recursion. So does `--depth`.
$ escorted='8/2k5/P7/1K6/8/8/8/8 w'
$ wyl learn chess race "${short[@]}" -e "$escorted" --noise 1 2>&1 | grep -e forces -e aside
    forces lose_material by move(piece: pawn)
(-e number 3): note: set aside the example "8/2k5/P7/1K6/8/8/8/8 w - - 0 1": it has no proof like the others'
$ wyl learn chess race "${short[@]}" -e '8/1kP5/8/2K5/8/8/8/8 w' 2> said | grep -c forces
0
[1]
$ heading chess race "${short[@]}" --depth 5
learned race from 2 examples: lose_material after 5 plies

# One promotion teaches a queen, unless only another piece wins.
$ wyl learn chess c -e '8/P7/8/8/8/8/k7/7K w' 2> said | grep -o 'becomes: [a-z]*'
becomes: queen
$ wyl learn chess c -e '6nb/5Ppk/6pp/8/8/8/8/K7 w' --goal mate 2> said | grep -o 'becomes: [a-z]*'
becomes: knight
