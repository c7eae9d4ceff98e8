# Seeded random games like chess, with many kinds of check. Their moves must agree with the reference
# evaluator, and their forcing moves and mate guards with the test interpreter.

$ gcc -I"$ROOT" "$ROOT"/tests/{programs/random_game,support/random_{games,grammar,royal_grammar}}.c -o random_game
$ for seed in {1..50}; do ./random_game $seed royal > r$seed.wyl; done
$ agree() { WYL_CC=$1 "$OUT/tests/unit/test_reference_rules" "${@:2}" &> log && grep PASSED log || grep -v -e RUN -e OK log; }
$ agree tcc 40 r{1..40}.wyl
[  PASSED  ] 40 test(s).
$ agree gcc 100 r46.wyl
[  PASSED  ] 1 test(s).

# Between them they take every path.
$ wyl check --speed r{1..40}.wyl | grep -e ^legality -e ^goal | sort -u
goal mate: every move is tried
goal mate: only checks that may mate are tried
goal mate: only moves on sensitive squares are tried
legality: check and pin masks
legality: check and pin masks, where a side has only one king
legality: only moves on sensitive squares are tested

$ for seed in {1..6}; do wyl verify r$seed.wyl --material KAvK; done 2>&1 | sed 's/.*; //' | uniq -c
     24 0 differ
$ WYL_CC=gcc wyl verify r47.wyl --material KAvK 2>&1 | sed 's/.*; //' | uniq -c
      4 0 differ

# So do their smallest headers, in which one loop serves most kinds of move.
$ for seed in {1..8}; do
>     printf 'use "r%s.wyl"\nconcept any_position holds own at _\nconcept mated goal mate\n' $seed > small.wyl
>     for concept in any_position mated; do wyl generate small.wyl:$concept --material KAvKB | awk 'NR % 97 == 1' | head -n 2000; done > positions
>     wyl compile small.wyl:mated --small -o made.h
>     tcc -I. -DHEADER='"made.h"' -DGAME=$(sed -n 's/^} \(wyl_.*\)_position;/\1/p' made.h) -DCONCEPT=mated \
>         -run "$ROOT/tests/programs/verdicts.c" < positions | tee -a verdicts | cmp - <(wyl test --slow small.wyl:mated < positions)
> done; sort -u verdicts
false
true

# SIMD code counts moves past screens and legs as scalar code does.
$ cannons=$ROOT/tests/games/cannons.wyl; wyl check --speed "$cannons" | grep counts
move counts: SIMD
$ agree gcc 60 "$cannons"
[  PASSED  ] 1 test(s).
$ for compiler in gcc tcc; do WYL_CC=$compiler wyl perft "$cannons" 6; done | uniq -c
      2 42556901

# SIMD code replays drops, promotions, and a jump that must be the longest.
$ agree gcc 40 "$ROOT"/domains/{shogi/shogi,draughts/draughts}.wyl
[  PASSED  ] 2 test(s).
