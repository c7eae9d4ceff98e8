# The recipes of docs/scaling.md give what one scan does. Blocks are made small, so that there are many.

$ block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/scaling.md"; }
$ mkdir games; for i in {1..12}; do cat "$ROOT/examples/games.pgn"; done > games/a.pgn
$ cp "$ROOT/tests/inputs/en-passant.pgn" 'games/b has none.pgn'
$ sed 's/$/\r/' games/a.pgn > games/c.pgn; cat games/*.pgn > games.pgn; zstd -q games.pgn
$ block sh | sed 's/--block 32M/--block 1k/; s/^\( *parallel\)/\1 --joblog +jobs/' > recipes
$ HOME=$PWD bash -e -o pipefail recipes; (($(grep -c tactics jobs) > 20))

$ wyl scan chess/knight_fork games/*.pgn | sed 's/ ; .*//' | cmp - matches.txt
$ wyl scan chess/knight_fork games.pgn.zst --format fen | cmp - matches.fen
$ cat count.txt; wc -l < matches.txt
48
48

$ mkdir parts; block bash > scan.sh
$ for task in 0 1 2; do SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=2 bash scan.sh || echo failed; done
$ cat parts/* | cmp - matches.txt

# A bad game fails the recipe.
$ echo '1. e5 *' > games/d.pgn; HOME=$PWD bash -e -o pipefail recipes
games/d.pgn:1: error: game 1, ply 1: illegal move "e5"
[1]
