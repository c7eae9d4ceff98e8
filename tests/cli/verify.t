# `wyl verify`.

$ wyl verify chess/knight_fork "$ROOT/examples/games.pgn"
reference evaluator: compared 40 positions (every distinct one) and 40 verdicts; 0 differ
knight_fork: 2 true, 49 false, 0 unknown; 0 differ

# More than a block, from standard input.
$ for _ in {1..50}; do cat "$ROOT/domains/checkers/trap.fen"; echo B:WK9:BK1; done | wyl verify checkers/trap
reference evaluator: compared 3 positions (every distinct one) and 3 verdicts; 0 differ
trap: 100 true, 50 false, 0 unknown; 0 differ

$ wyl verify checkers/trap absent.fen "$ROOT/domains/checkers/trap.fen"
absent.fen: error: cannot open: No such file or directory
reference evaluator: compared 2 positions (every distinct one) and 2 verdicts; 0 differ
trap: 2 true, 0 false, 0 unknown; 0 differ
[2]

# A compiler that spoils either form of the recognizer is found out.
$ cat > spoiler <<'END'
> #!/bin/sh
> { echo "#define $SPOILT unused"; cat; echo "#undef $SPOILT"; echo "long $SPOILT() { return 0; }"; } |
>     cc "$@" -O0
> END
$ chmod +x spoiler; cp spoiler spoiler2
$ echo B:W10:B2 | SPOILT=wyl_test_0 WYL_CC=./spoiler wyl verify checkers/trap
B:W10:B2	trap: slow true, fast false, block true
B:W10:B2	trap: reference true, fast false, block true
reference evaluator: compared 1 position (every distinct one) and 1 verdict; 1 differ
trap: 1 true, 0 false, 0 unknown; 1 differ
[1]
$ echo B:W10:B2 | SPOILT=wyl_test_block_0 WYL_CC=./spoiler2 wyl verify checkers/trap
B:W10:B2	trap: slow true, fast true, block false
B:W10:B2	trap: reference true, fast true, block false
reference evaluator: compared 1 position (every distinct one) and 1 verdict; 1 differ
trap: 1 true, 0 false, 0 unknown; 1 differ
[1]

# The positions after a chain of hops wait in a block for their guard, as those after any move do.
$ printf 'use checkers\nconcept twice exists jump exists any goal loss\n' > twice.wyl
$ wyl compile twice.wyl | tr -d '\n' | tr ';' '\n' | grep -c 'jump_on(.*block \*'
1
$ WYL_CC=gcc wyl verify twice.wyl --material KvMM
reference evaluator: compared 4846 positions (a sample) and 3707 verdicts; 0 differ
twice: 19 true, 22661 false, 0 unknown; 0 differ
