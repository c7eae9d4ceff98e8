# The tour of the stages prints what it shows, and the C of the page on headers runs.

$ block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/$2.md"; }
$ { echo "\$ cd '$PWD'"; block console architecture; } > tour.t
$ "$ROOT/tests/run" tour.t | tail -n +2
6 passed, 0 failed

$ wyl compile chess/knight_fork chess/skewer -o tactics.h
$ { block c reference/generated-c | grep '^#'; echo '#include <stdio.h>'
>   echo 'int main(int count, char **words) { const char *fen = words[1];'
>   block c reference/generated-c | grep -v '^#'; echo 'printf("%d %d\n", found, (int)hits); }'; } > main.c
$ tcc -run main.c '1k6/8/8/8/3Q4/5n2/8/6K1 w - -'
1 0
$ tcc -run main.c '8/8/8/q2k3Q/8/8/8/6K1 b - -'
0 1
