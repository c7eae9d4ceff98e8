# Move guards, move ordering and shared searches change no answer: compiled code agrees with the
# test interpreter, which has none of them.

# agree GAME FILE: on the positions of standard input. Prints how many concepts were both true and false.
$ agree() {
>     tee positions | wyl test --game $1 $2 >fast && wyl test --slow --game $1 $2 <positions | cmp - fast &&
>         awk '{ for (i = 1; i <= NF; i++) seen[i, $i]++; n = NF }
>              END { for (i = 1; i <= n; i++) both += seen[i, "true"] && seen[i, "false"]; print both " of " n }' fast
> }

# A condition on either end of a move becomes a set of squares.
$ conditions=('threatened_by(b) >= 2' 'threatened_behind(b) >= 1' 'uncovered_threats(a, b) >= 1'
>     'pinned_guards(b) >= 1' 'pinned_targets(b) >= 1' 'cornered_targets(b) >= 1'
>     'not loose(b), threatens(b, c), own queen at c' 'x_ray(_, a, c), own king at c'
>     'count(c: aims(b, c, _), own pawn at c) >= 3' 'count(c: b -_-> c, own at c) >= 5'
>     'count(c: b -north->> c through any, own at c) >= 3' 'covers(c, a), own king at c'
>     'own king at c, in_between(a, b, c), not attacked(a), not covers(_, b)')
$ { echo 'use chess'; for i in "${!conditions[@]}"; do
>     echo "concept c$i exists move(from: a, to: b) holds ${conditions[i]}"; done; } >ends.wyl
$ wyl check ends.wyl:c0 --dump plan | grep -q useful
$ cat "$ROOT"/domains/chess/{fork,pin_attack,skewer_attack,discovered_attack}.wyl |
>     sed -n 's/^ *\(example\|near_miss\) *"\(.*\)".*/\2/p' >puzzles.fen
$ agree chess ends.wyl <puzzles.fen
13 of 13
$ for game in crazyhouse atomic; do wyl positions $game puzzles.fen 2>/dev/null | awk 'NR % 3 == 0' | agree $game ends.wyl; done
13 of 13
13 of 13

# Deep lines try checks, recaptures and escapes first.
$ cat >deep.wyl <<'END'
> use chess/mate_within_3
> concept gain exists move(piece: knight) forall move exists move goal lose_material
> concept later exists move(takes: pawn) forall move exists move(piece: rook) forall move exists move goal lose_material
> concept mates holds mate_within_3
> END
$ { awk 'NR % 4 == 0' puzzles.fen; echo 'r5rk/5p1p/5R2/4B3/8/8/7P/7K w - -'; } | agree chess deep.wyl
3 of 3

$ stones() { awk -v side=$2 -v least=$3 -v most=$4 -v count=$5 -f "$ROOT/tests/support/stones.awk" | wyl positions $1 2>/dev/null; }

# A stone that joins two floods is found with no loop.
$ wyl check hex/double_threat --dump plan | grep -c _over
0
[1]

# So a fork needs one loop, and makes no move.
$ wyl check hex/fork --dump plan | grep -oE '_over|state\('
_over
$ printf 'use hex/fork\nconcept wins exists place goal loss\nconcept forks holds fork\nconcept safe forall place holds not double_threat\n' >paths.wyl
$ stones hex 11 70 110 120 | agree hex paths.wyl
3 of 3

# Threats are blocked first, and a line's conditions are tested only on the squares that win.
$ printf 'use gomoku/open_three\nconcept four holds open_four\nconcept three holds open_three\n' >rows.wyl
$ { stones gomoku 15 85 115 60; grep -v '^#' "$ROOT/domains/gomoku/open_four.fen"; } | agree gomoku rows.wyl
2 of 2

# Concepts with the same moves and goal share one search in a scan.
$ mates=(smothered_mate back_rank_mate double_check_mate)
$ (cd "$ROOT/domains/chess" && cat "${mates[@]/%/.wyl}") | sed -n 's/^ *\(example\|near_miss\) *"\(.*\)".*/\2/p' >mates.fen
$ wyl scan chess/${mates[0]} --also chess/${mates[1]} --also chess/${mates[2]} mates.fen --format csv >together.csv
$ for mate in "${mates[@]}"; do echo $(grep -c $mate together.csv) $(wyl test --slow chess/$mate <mates.fen | grep -c true); done
46 46
44 44
40 40

# After a check, castling is left out of the search, but only if the rules forbid it there.
$ sed 's/^game chess/game lenient/; s/not attacked(e1), //' "$ROOT/domains/chess/chess.wyl" > lenient.wyl
$ for game in chess '"lenient.wyl"'; do
>     echo "use $game concept steps note check(piece: knight) forall move(to: {d1, d2, e2, f1, f2})" > steps.wyl
>     wyl test steps.wyl '4k3/8/8/8/8/8/2n5/4K2R w K - 0 1'
> done
true
false
$ for concept in knight_fork mate_in_1; do wyl compile chess/$concept | grep -q make_castling || echo $concept; done
knight_fork
