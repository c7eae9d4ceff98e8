# `wyl compile` with a scope: each method's header is exact inside the scope and outside it.

$ agrees() {
>     "${@:4}" -Wall -Wextra -pedantic -Werror -I. -DHEADER='"made.h"' -DGAME=wyl_$1 -DCONCEPT=$2 \
>         "$ROOT/tests/programs/verdicts.c" -o verdicts && ./verdicts < positions | cmp - $3
> }
$ { wyl generate checkers/trap --pieces 3 | awk 'NR % 9 == 0'; wyl generate checkers/trap_in_2 --pieces 3 | awk 'NR % 9 == 0'
>   wyl generate checkers/trap --pieces 2; wyl generate checkers/trap_in_2 --pieces 2; } > positions
$ wyl test --slow checkers/trap < positions > expected; sort expected | uniq -c
    894 false
   1002 true
$ for method in rules graph table; do
>     wyl compile checkers/trap --pieces 2 --method $method -o made.h; grep -o 'By the method.*scope' made.h
>     agrees checkers trap expected tcc -std=c99
>     agrees checkers trap expected gcc -std=c99 -fsanitize=undefined -fno-sanitize-recover=all
>     agrees checkers trap expected clang++ -x c++
> done
By the method `rules`: 1 or 0, or -1 outside the scope
By the method `graph`: 1 or 0, or -1 outside the scope
By the method `table`: 1 or 0, or -1 outside the scope
$ wyl compile checkers/trap --pieces 2 -o made.h; wyl compile checkers/trap --pieces 2 | cmp - made.h
$ code() { wyl compile "$@" | grep -v 'wyl compile \|checksum'; }
$ cmp <(code checkers/trap) <(code checkers/trap --pieces 2 --method proof)

# A concept calls the form of another.
$ wyl compile checkers/trap checkers/trap_in_2 --pieces 2 -o made.h
$ wyl test --slow checkers/trap_in_2 < positions > expected; agrees checkers trap_in_2 expected tcc

# Over a few materials, the proof keeps the verdicts of a concept that it asks about after a move.
# A capture leaves that table's materials. The table stays out of the header.
$ cat > chase.wyl <<'END'
> game chase
> board 5 x 4
> view flip_ranks
> directions north(0, 1), south(0, -1), east(1, 0), north_west(-1, 1), south_west(-1, -1)
> action step(from, to) when own at from, from -{north, east, south_west}-> to, not own at to then move from -> to
> goal lost when not own at _
> concept doomed forall step exists step goal lost
> concept wins exists step holds doomed
> concept valid holds any at _
> END
$ wyl generate chase.wyl:valid --material xxvo --material xvoo > positions
$ wyl test --slow chase.wyl:wins < positions > expected; sort expected | uniq -c
  12972 false
    708 true
$ wyl compile chase.wyl:wins --material xxvo --material xvoo -o made.h; agrees chase wins expected tcc; grep -c volatile made.h
0
[1]

# Flags are outside a scope. With stated material, there is no proof, and the header lists where they count.
$ cat > castles.wyl <<'END'
> use chess
> concept castles
>     material KRvK
>     exists move(piece: king, from: e1, to: g1)
> or
>     exists move(piece: rook, to: a8)
> END
$ printf '%s\n' '4k3/8/8/8/8/8/8/4K2R w K -' '4k3/8/8/8/8/8/8/4K2R w - -' '4k2r/8/8/8/8/8/8/4K3 b k -' \
>     '8/8/8/8/8/8/6k1/4K2R w K -' '4k3/8/8/8/8/8/8/R3K3 w Q -' '4k3/8/8/8/8/8/P7/4K2R w K -' > positions
$ wyl test --slow castles.wyl < positions | tee expected | xargs
true false true false true false
$ wyl compile castles.wyl --material KRvK -o made.h; agrees chess castles expected tcc; grep -c 'bool .*_proves_' made.h
1
$ wyl compile castles.wyl -o made.h; agrees chess castles expected gcc -std=c99; grep -c 'bool .*_proves_' made.h
0
[1]

# So is a counter that the rules read. This board takes two words, and its sides see it transposed.
$ cat > wide.wyl <<'END'
> game wide
> board 9 x 9
> view transpose
> directions north(0, 1), east(1, 0)
> counter hand each
> action drop(to) when own hand > 0, empty to then put own at to, set own hand = own hand - 1
> action take(from, to) when own at from, from -north 2-> to, enemy at to then move from -> to
> concept active exists any
> END
$ printf '%s\n' 'o8/9/x8/9/9/9/9/9/9 x' 'o8/9/x8/9/9/9/9/9/9 o' 'o1x6/9/9/9/9/9/9/9/9 o' \
>     'o8/9/9/9/9/9/9/9/x8 x' 'o8/9/9/9/9/9/9/9/x8 x hand=1,0' > positions
$ wyl test --slow wide.wyl < positions | tee expected | xargs
true false true false true
$ for method in rules graph table; do
>     wyl compile wide.wyl --pieces 2 --method $method -o made.h; agrees wide active expected gcc -std=c99
> done

# A symmetry that the game wrongly declares is caught, and nothing is written.
$ sed 's/^counter.*/&\nsymmetry flip_ranks/; s/^view.*//; s/^directions.*/&, south(0, -1)/' wide.wyl > skewed.wyl
$ wyl compile skewed.wyl --pieces 2 -o skewed.h 2>&1 | sed 's/says.*//'; test ! -e skewed.h
wyl: error: the structural form of 'active' 
hint: a 'symmetry' rule of the game may not hold

$ wyl compile checkers/trap --method graph 2>&1 | head -n 1
wyl: error: --method graph needs a scope, since 'trap' states no material
$ wyl compile checkers/trap --pieces 2 --method best
wyl: error: --method must be rules, graph, table, backprop, arp, arp_plain, shared, candidates, aq or proof, not 'best'
[2]
$ wyl compile chess/skewer --material KQvKR --material KQvKB --material KQvKN --material KRvKN --material KRvKB
wyl: error: the scope has 167772160 placings of its pieces, and at most 150000000 can be compacted
[2]
