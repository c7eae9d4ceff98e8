# Seeded random games, and random concepts about them. The code of libtcc and that of gcc must each
# agree with the reference evaluator of the rules and with the test interpreter, and so with each other.

$ gcc "$ROOT/tests/programs/random_game.c" -o random_game
$ for seed in {1..100}; do ./random_game $seed > g$seed.wyl; done
$ agree() { WYL_CC=$1 "$OUT/tests/unit/$2" "${@:3}" &> log && grep PASSED log || grep -v -e RUN -e OK log; }

$ agree tcc test_reference_rules 30 g{1..100}.wyl
[  PASSED  ] 100 test(s).
$ agree gcc test_reference_rules 30 g{1..8}.wyl
[  PASSED  ] 8 test(s).

# Games with very many moves are left out, since the interpreter would give up on them.
$ narrow=($(for game in g{1..100}.wyl; do (($(wyl perft $game 2) < 150)) && echo $game; done))
$ agree tcc test_random_concepts "${narrow[@]:0:25}"
[  PASSED  ] 1 test(s).
$ agree gcc test_random_concepts "${narrow[@]:0:3}"
[  PASSED  ] 1 test(s).
