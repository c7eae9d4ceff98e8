# The README's commands print what it shows, and its C compiles and runs.

$ block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/README.md"; }
$ { echo "\$ cd '$PWD'; ln -s \"\$ROOT/examples\" ."; block console; } > readme.t
$ "$ROOT/tests/run" readme.t | tail -n +2
5 passed, 0 failed

$ { block c | grep '^#'; echo '#include <stdio.h>'
>   echo 'int main(int count, char **words) { const char *fen = words[1];'
>   block c | grep -v '^#'; echo '}'; } > main.c
$ tcc -run main.c '1k6/8/8/8/3Q4/5n2/8/6K1 w - -'
the side to move loses its queen
