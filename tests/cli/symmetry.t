# Generation, solving and compaction use a game's symmetries only where the concept keeps them.

$ cat > kings.wyl <<'END'
> use chess
> concept high_king  holds own king at k, rank(k) >= 7
> concept left_king  holds own king at k, file(k) = 1
> concept near_b2    holds own king at k, distance(k, b2) <= 1
> concept north_of   holds own king at k, enemy king at j, distance(j, k, north) < 8
> concept east_of    holds own king at k, enemy king at j, file(k) - file(j) = 7
> END

# Counted by arithmetic. A king leaves the other 60 squares from a corner, 58 from an edge, and else 55.
# With either side to move: 2 (2·60 + 8·58 + 6·55), 2 (2·60 + 6·58), 2 (60 + 4·58 + 4·55), 2·8·21 and 2·64.
$ for name in high_king left_king near_b2 north_of east_of; do wyl generate kings.wyl:$name --material KvK -c; done | xargs
1828 936 1024 336 128
$ wyl verify kings.wyl --material KvK
reference evaluator: compared 3979 positions (a sample) and 16470 verdicts; 0 differ
high_king: 1828 true, 5396 false, 0 unknown; 0 differ
left_king: 936 true, 6288 false, 0 unknown; 0 differ
near_b2: 1024 true, 6200 false, 0 unknown; 0 differ
north_of: 336 true, 6888 false, 0 unknown; 0 differ
east_of: 128 true, 7096 false, 0 unknown; 0 differ

# The goal of a `forces` step.
$ cat > driven.wyl <<'END'
> use chess
> concept driven_left     material KRvK forces (own king at k, file(k) = 1) within 1
> concept driven_left_set material KRvK forces (own king at k, k in file a) within 1
> END
$ wyl test driven.wyl:driven_left '8/8/8/8/8/2K5/k7/1R6 w - -'
true
$ cmp <(wyl generate driven.wyl:driven_left) <(wyl generate driven.wyl:driven_left_set)

# A true symmetry need not reflect a move's slots: `west` is the western square in the image too.
$ cat > dominoes.wyl <<'END'
> game dominoes
> board 4 x 1
> directions right(1, 0)
> action lay(west, east) when west -right-> east, empty west, empty east then put own at west, put own at east
> symmetry flip_files
> concept at_the_end exists lay(west: {a1, d1})
> END
$ wyl check dominoes.wyl
$ wyl generate dominoes.wyl --material xv
2x1 x
3x x
2x1 o
3x o

# A header, for a concept that is true of one position in each colour.
$ answers() {
>     tcc -I. -DHEADER='"made.h"' -DGAME=wyl_$1 -DCONCEPT=$2 "$ROOT/tests/programs/verdicts.c" -o verdicts &&
>         printf '%s\n' "${@:3}" | ./verdicts | xargs
> }
$ cat > spot.wyl <<'END'
> use losalamos
> concept spot
>     material KRvK
>     holds own king at k, file(k) = 4, rank(k) = 5, enemy king at j, file(j) = 6, rank(j) = 6
>     holds own rook at r, file(r) = 1, rank(r) = 2
> END
$ wyl compile spot.wyl -o made.h
$ answers losalamos spot '5k/3K2/6/6/R5/6 w - -' 'k5/2K3/6/6/5R/6 w - -' '6/r5/6/6/3k2/5K b - -'
true false true

# A `symmetry` rule that is false of only a few positions among millions is caught, and nothing is written.
$ cat > rare.wyl <<'END'
> game rare
> board 12 x 12
> pieces a_man, b_man, c_man
> action pass
> goal lost when own a_man at k3, own b_man at e7, enemy c_man at h3
> symmetry flip_files
> concept is_lost material ABvC goal lost
> END
$ wyl compile rare.wyl -o rare.h
wyl: error: the structural form of 'is_lost' says true, and the compiled proof does not, of 12/12/12/12/12/7B4/12/12/12/1A2c7/12/12 f
hint: a 'symmetry' rule of the game may not hold
[2]
$ test ! -e rare.h

# So is one that has gone into the table of a `forces` step, although the proof reads that table too.
$ cat > walk.wyl <<'END'
> game walk
> board 12 x 12
> directions north(0, 1)
> action step(from, to) when own at from, from -north-> to, empty to then move from -> to
> goal lost when own at k3, enemy at e2
> symmetry flip_files
> concept wins material xvo forces lost within 1
> END
$ wyl compile walk.wyl -o walk.h
walk.wyl:7:27: error: this cannot be solved: a 'symmetry' rule of the game does not hold for 12/12/12/12/12/12/12/12/12/10o1/4x7/12 o
    7 | concept wins material xvo forces lost within 1
      |                           ^~~~~~~~~~~~~~~~~~~~
[2]
$ wyl compile walk.wyl --method proof -o walk.h 2>&1 | grep -c 'does not hold'
1
$ test ! -e walk.h
$ sed '/^symmetry/d' walk.wyl > true.wyl; wyl compile true.wyl -o made.h
$ answers walk wins '12/12/12/12/12/12/12/12/12/10o1/12/4x7 x' '12/12/12/12/12/12/12/12/12/1o10/12/7x4 x'
true false
