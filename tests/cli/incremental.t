# Incremental compilation. The system compiler is a script that prints how many recognizers it is given.
# A unit with none is for the proofs, and has the conditions of every concept.
# Every answer is compared with libtcc's, which uses no cache.

$ printf '%s\n' '#!/bin/sh' 'cat > unit.c; grep -c "^bool wyl_test_[0-9]" unit.c >> compiled' 'exec cc "$@" -O0 < unit.c' > counting; chmod +x counting
$ printf '%s\n' 'game marks extends tictactoe' 'query is_mine(s) when own at s' > marks.wyl
$ { echo 'use "marks.wyl"'; echo 'query middle when own at b2'; for s in {a,b,c}{1,2,3}; do echo "concept mine_$s holds is_mine($s)"; done
>   printf '%s\n' 'concept centre holds middle' 'concept both holds centre holds mine_a1' 'concept free holds empty a1'; } > many.wyl
$ printf '%s\n' 'x2/1x1/oo1 x' 'o2/1x1/x1o x' '3/3/3 x' 'x2/1o1/2x o' > positions
$ scan() { : > compiled; WYL_CC=$PWD/counting wyl scan "$@" positions --format csv > new; WYL_CC=tcc wyl scan "$@" positions --format csv | cmp - new; echo "compiled:" $(cat compiled) "- matches: $(wc -l < new)"; }
$ scan many.wyl
compiled: 12 0 - matches: 5
$ scan many.wyl
compiled: - matches: 5

# Comments, layout and order change nothing.
$ sed -i 's/ holds/ # a comment\n    holds/; 1a concept free holds empty a1' many.wyl; sed -i '$d' many.wyl; sed -i '$d' many.wyl
$ scan many.wyl
compiled: 0 - matches: 5

# One concept changes, one comes, and one goes.
$ sed -i 's/empty a1/empty c3/' many.wyl; scan many.wyl
compiled: 1 0 - matches: 5
$ echo 'concept theirs holds enemy at a1' >> many.wyl; scan many.wyl
compiled: 1 0 - matches: 5
$ sed -i '/^concept theirs/d' many.wyl; scan many.wyl
compiled: - matches: 5

# A query changes, and so do the concepts that use it, directly or not.
$ sed -i 's/own at b2/enemy at b2/' many.wyl; scan many.wyl
compiled: 2 0 - matches: 5

# A damaged list of units, or a missing unit, costs only time.
$ for list in "$XDG_CACHE_HOME"/wyl/*.units; do printf 'damaged' | dd of="$list" conv=notrunc status=none; done; scan many.wyl
compiled: 12 - matches: 5
$ rm "$XDG_CACHE_HOME"/wyl/*.so; scan many.wyl
compiled: 12 0 - matches: 5

# The game changes.
$ sed -i 's/own at s/enemy at s/' marks.wyl; scan many.wyl
compiled: 12 0 - matches: 5

# A program too large for one unit, beside the test interpreter.
$ { echo 'use tictactoe'; for s in {a,b,c}{1,2,3}; do for t in {a,b,c}{1,2,3}; do echo "concept c_${s}_$t holds own at $s holds empty $t"; done; done; } > large.wyl
$ scan large.wyl
compiled: 24 24 24 9 0 - matches: 4
$ wyl test large.wyl < positions > fast; wyl test --slow large.wyl < positions | cmp - fast; grep -o true fast | wc -l
26
