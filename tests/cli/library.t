# A built library needs only libc, exports only wyl.h, and serves the manual's example.

$ WYL_CC=gcc wyl build chess/knight_fork -o libforks.so --shared; cp "$ROOT/examples/games.pgn" .
$ ldd libforks.so | awk '/=>/ { print $1 }'
libc.so.6
$ diff <(nm -D --defined-only libforks.so | cut -d ' ' -f 3) \
>      <(grep -o 'wyl_game_[a-z]*(' "$ROOT/runtime/built/wyl.h" | tr -d '(' | sort)

$ block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/reference/building.md"; }
$ block python > example.py; python3 example.py | diff - <(block text)

# This one has two concepts. A scan for either must test that one alone.
$ WYL_CC=clang wyl build checkers/trap_in_2 checkers/trap -o libtraps.so --shared
$ gcc -std=c99 -Wall -Wextra -pedantic -Werror -I "$ROOT/runtime/built" "$ROOT/tests/programs/library.c" ./libtraps.so -o user
$ printf '[FEN "W:W14:B2"]\n1. 14-10 *\n[FEN "B:WK15:BK16"]\n*\n' > good.pdn; echo '1. 11-19 *' > bad.pdn; ./user
trap_in_2
trap
no such concept: -1, there is no concept 'fork'
a trap: 1
a bad position: -1, there is no square 99
with moves: 1
a bad move: -1, ply 1: illegal move "11-19"
tag: 1
  at plies -1 and 0
a bad puzzle: -1, ply 2: illegal move "2-9"
the start: 0
  14x23 W:W:B1,23
moves: 1
perft 0: 1
perft 6: 36768
perft -1: -1, the depth must be from 0 to 100
  2:1:1 B:W10:B2
scan: 1
  3:2:0 B:WK15:BK16
the other: 1
count: 1
too many threads: -1, a scan needs a path, and from 0 to 256 threads
a bad game: -1, bad.pdn:1: error: game 1, ply 1: illegal move "11-19"
no file: -1, gone.pdn: error: cannot open: No such file or directory
