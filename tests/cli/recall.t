# Trained filters: `scan --recall` and `compile --train`. They may miss instances, but invent none.

$ echo 'use chess concept queen_to_move holds own queen at _' > all.wyl
$ wyl generate all.wyl --material KQvKN --shard 7/40 | awk 'NR % 7 == 0 { print NR * 7919 % 10007, $0 }' |
>     sort -n | cut -d ' ' -f 2- | head -n 24000 > positions.fen
$ wyl scan chess/mate_within_3 positions.fen --format fen | sort > exact
$ judge() { sort > found; echo "invented $(comm -13 exact found | wc -l)"; echo "enough: $((100 * $(wc -l < found) >= $1 * $(wc -l < exact))), all: $(cmp -s exact found && echo 1 || echo 0)"; }

$ wyl scan chess/mate_within_3 positions.fen --format fen --recall 0.8 -j 1 2> said | tee one | judge 80; sed 's/[0-9.]\{2,\}/N/g' said
invented 0
enough: 1, all: 0
wyl: note: the estimated recall of 'mate_within_3' is N, with about N missed

# The result depends neither on the threads nor on how the input arrives.
$ wyl scan chess/mate_within_3 --format fen --recall 0.8 -j 3 < <(cat positions.fen) 2> said | cmp - one

# With too little to learn from, or nothing to gain, the scan is exact and says why.
$ wyl scan chess/mate_within_3 --also chess/knight_fork "$ROOT/examples/games.pgn" --recall 0.9 --tally
wyl: note: 'mate_within_3' stayed exact, since there were too few instances to learn from
wyl: note: 'knight_fork' stayed exact, since its search is too quick to gain from a filter
mate_within_3	1
knight_fork	2
$ wyl scan chess/mate_within_3 positions.fen --format fen --recall 1 | judge 100
invented 0
enough: 1, all: 1

# A header says that it is not exact, and what was measured.
$ wyl compile chess/mate_within_3 --train positions.fen --recall 0.8 -o filtered.h 2>&1 | sed 's/[0-9]\{2,\}/N/g'
wyl: note: 'mate_within_3' finds N of N held-out instances
$ grep -A2 'NOT EXACT' filtered.h | sed 's/[0-9.]\{2,\}/N/g'
/* mate_within_3 is NOT EXACT: each true is proved, but a false may be wrong.
 *     Its filter was trained for a recall of N, on N positions with N instances.
 *     On those held out, it found N of N instances (N%), and searched N% of the positions.
$ tcc -I. -DHEADER='"filtered.h"' -DGAME=wyl_chess -DCONCEPT=mate_within_3 "$ROOT/tests/programs/verdicts.c" -o verdicts
$ ./verdicts < positions.fen | paste - positions.fen | sed -n 's/^true\t//p' | judge 75
invented 0
enough: 1, all: 0

# It cannot be mistaken for the exact header, and a cheap concept's header does not change.
$ wyl compile chess/mate_within_3 -o exact.h; printf '#include "%s.h"\n' exact filtered | tcc -I. -c - -o both.o 2>&1 | grep -c redefinition
1
$ wyl compile chess/knight_fork --train positions.fen --recall 0.9 | grep -c 'NOT EXACT'
wyl: note: 'knight_fork' stays exact, since its search is too quick to gain from a filter
0
[1]

$ wyl scan chess/mate_within_3 positions.fen --recall 95
wyl: error: --recall must be above 0 and at most 1, as in 0.95, not '95'
[2]
$ wyl scan chess/mate_within_3 positions.fen --recall 0
wyl: error: --recall must be above 0 and at most 1, as in 0.95, not '0'
[2]
$ wyl compile chess/mate_within_3 --recall 0.9
wyl: error: --recall needs --train, with a file of games or positions
usage: wyl compile CONCEPT... [SCOPE] [--method M] [-o OUT.h] [OPTION]...
See 'wyl compile --help'.
[2]
$ wyl compile chess/mate_within_3 --train positions.fen
wyl: error: --train needs --recall, as in --recall 0.95
usage: wyl compile CONCEPT... [SCOPE] [--method M] [-o OUT.h] [OPTION]...
See 'wyl compile --help'.
[2]
$ wyl compile chess/mate_within_3 --train missing.pgn --recall 0.9
missing.pgn: error: cannot open: No such file or directory
[2]
