# Three motifs in each of three games label seeded lines. From 100 examples, and rules with no facts,
# the learner must recover each at an F1 of 0.95 on other lines.

$ "$OUT/tests/unit/test_motif" "$ROOT"/tests/motifs/{checkers,reversi,connect4}.wyl &> log && grep PASSED log || cat log
[  PASSED  ] 3 test(s).
