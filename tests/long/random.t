# Seeded random games, and random concepts about them. The code of libtcc and that of gcc must each
# agree with the reference evaluator of the rules and with the test interpreter, and so with each other.

$ gcc -I"$ROOT" "$ROOT"/tests/{programs/random_game,support/random_{games,grammar,royal_grammar}}.c -o random_game
$ for seed in {1..100}; do ./random_game $seed > g$seed.wyl; done
$ agree() { WYL_CC=$1 "$OUT/tests/unit/$2" "${@:3}" &> log && grep PASSED log || grep -v -e RUN -e OK log; }

$ agree tcc test_reference_rules 30 g{1..60}.wyl
[  PASSED  ] 60 test(s).
$ agree gcc test_reference_rules 30 g{1..8}.wyl
[  PASSED  ] 8 test(s).

# Games with very many moves are left out, since the interpreter would give up on them. A piece
# that moves along paths has very many on a sparse board, whatever it has at the start.
$ narrow=($(for game in $(grep -L 'from ~' g{1..100}.wyl); do (($(wyl perft $game 2) >= 150)) || echo $game; done))
$ agree tcc test_random_concepts "${narrow[@]:0:15}"
[  PASSED  ] 1 test(s).
$ agree gcc test_random_concepts "${narrow[@]:0:3}"
[  PASSED  ] 1 test(s).

# `check` accepts games with concepts and symmetries. The last concept is deep enough to get a budget on
# a large board. A random clause may well be unable to give a move, which is the only error allowed.
$ accepted() {
>     wyl check "$1" &> log
>     case $? in 0) ;; 2) grep -q 'can never give a move' log || cat log ;; *) echo "$1 crashed" ;; esac
>     grep 'error' log | grep -v 'can never give a move' || true
> }
$ deep='concept deep exists any forall any exists any forall any exists any goal robbed'
$ for seed in {1..12}; do
>     { ./random_game $seed 8; echo "$deep"; } > large$seed.wyl; accepted large$seed.wyl
>     ./random_game $seed 8 small > small$seed.wyl; accepted small$seed.wyl
> done
$ (($(grep -l '^symmetry' large*.wyl | wc -l) > 1 && $(grep -l '^symmetry' small*.wyl | wc -l) > 6))

# On whole scopes, the compiled rules, the recognizers and generation agree with their definitions.
$ for seed in {1..12}; do wyl verify small$seed.wyl --pieces 2; done 2>&1 | sed 's/.*; //' | uniq -c
    108 0 differ
$ WYL_CC=gcc wyl verify small2.wyl --pieces 3 2>&1 | sed 's/.*; //' | uniq -c
      9 0 differ

# A header agrees too, by default and with --small.
$ for seed in {1..12}; do
>     name=idea_$((seed % 8)); printf 'use "small%s.wyl"\nconcept any_position holds own at _\n' $seed > all.wyl
>     wyl generate all.wyl --pieces 3 | awk 'NR % 7 == 0' | head -n 5000 > positions
>     wyl test small$seed.wyl:$name < positions > expected; [[ -s expected ]] || echo "$seed: no positions"
>     for option in '' --small; do
>         wyl compile small$seed.wyl:$name $option -o made.h
>         tcc -Wall -Werror -I. -DHEADER='"made.h"' -DGAME=$(sed -n 's/^} \(wyl_.*\)_position;/\1/p' made.h) -DCONCEPT=$name \
>             -run "$ROOT/tests/programs/verdicts.c" < positions | cmp - expected
>     done
> done

# Each method's header passes its check, and a description has the instances of its concept.
$ scope=(--material AvA --material AvB --material BvA --material AAvA)
$ methods=(rules graph table) described=(rules graph list)
$ for seed in {1..12}; do wyl compile small$seed.wyl "${scope[@]}" --method ${methods[seed % 3]} -o small$seed.h; done
$ for seed in {1..12}; do
>     name=idea_$((seed % 8))
>     wyl compact small$seed.wyl:$name "${scope[@]}" --method ${described[seed % 3]} -o compact$seed.wyl &&
>         cmp <(wyl generate small$seed.wyl:$name "${scope[@]}") <(wyl generate compact$seed.wyl:${name}_compact "${scope[@]}")
> done
