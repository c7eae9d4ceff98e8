# The recipes of docs/reference/scaling.md give what one scan does. Blocks are made small, so that there are many.

$ block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/reference/scaling.md"; }
$ mkdir games; for i in {1..12}; do cat "$ROOT/examples/games.pgn"; done > games/a.pgn
$ cp "$ROOT/tests/inputs/en-passant.pgn" 'games/b has none.pgn'
$ sed 's/$/\r/' games/a.pgn > games/c.pgn; cat games/*.pgn > games.pgn; zstd -q games.pgn
$ block sh | sed 's/--block 32M/--block 1k/; s/^\( *parallel\)/\1 --joblog +jobs/' > recipes
$ HOME=$PWD bash -e recipes; (($(grep -c tactics jobs) > 20))

$ wyl scan chess/knight_fork games/*.pgn | sed 's/ ; .*//' | cmp - matches.txt
$ wyl scan chess/knight_fork games.pgn.zst --format fen | cmp - matches.fen
$ cat count.txt; wc -l < matches.txt
48
48

$ mkdir parts; block bash > scan.sh
$ for task in 0 1 2; do SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=2 bash scan.sh || echo failed; done
$ cat parts/* | cmp - matches.txt

# Each recipe fails by itself, with no help from the options of the shell that runs it.
$ recipe() { awk -v n="$1" '/^```/ { inside = /^```sh$/ && ++count == n + 1; next } inside' "$ROOT/docs/reference/scaling.md"; }
$ run() { for n; do HOME=$PWD bash -c "$(recipe "$n")" 2>> errors && echo passed || echo failed; done | xargs; }
$ task() { SLURM_ARRAY_TASK_ID=$1 SLURM_CPUS_PER_TASK=1 bash scan.sh 2>> errors && echo passed || echo failed; }
$ run 1 2 3
passed passed passed

# Output that cannot be opened, or cannot be written.
$ outputs=(matches.txt matches.fen count.txt parts/000000)
$ rm "${outputs[@]}"; mkdir "${outputs[@]}"; run 1 2 3; task 0; rmdir "${outputs[@]}"
failed failed failed
failed
$ for file in "${outputs[@]}"; do ln -s /dev/full "$file"; done; run 1 2 3; task 0; rm "${outputs[@]}"
failed failed failed
failed

# An archive whose games are all whole, but which lacks its last byte; a task that has no file.
$ truncate -s -1 games.pgn.zst; run 2; task 3
failed
failed

# A bad game in one part. No sum is given.
$ echo '1. e5 *' | tee games/d.pgn >> games.pgn; zstd -qf games.pgn
$ run 1 2 3; task 3; grep -m 1 d.pgn errors; test ! -e count.txt
failed failed failed
failed
games/d.pgn:1: error: game 1, ply 1: illegal move "e5"

# A part that is killed.
$ rm tactics; printf '#!/bin/sh\ncat > /dev/null; kill -KILL $$\n' > tactics; chmod +x tactics; run 1 2 3; task 0 < /dev/null
failed failed failed
failed

# Sums are exact past 2^31 and 2^32, in mawk too.
$ printf '#!/bin/sh\ncat > /dev/null; echo 3200000001\n' > tactics; mkdir bin; ln -s "$(command -v mawk)" bin/awk
$ printf '[Event "%s"]\n\n1. e4 *\n\n' a b c > games.pgn
$ HOME=$PWD PATH=$PWD/bin:$PATH bash -c "$(recipe 3 | sed 's/32M/10/')"; cat count.txt
9600000003
