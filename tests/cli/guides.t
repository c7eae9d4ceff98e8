# The guides' commands print what they show, and their C runs. tutorial.t runs "Add a game".

$ block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/guides/$2.md"; }
$ follow() { { echo "\$ cd '$PWD'"; block console "$1"; } > guide.t; "$ROOT/tests/run" guide.t | tail -n +2; }
$ cp "$ROOT"/examples/{games.pgn,club.pgn,forked.wyl} "$ROOT"/domains/chess/fork{,.not}.csv .

$ follow find-tactics
14 passed, 0 failed
$ grep -c '</html>' forks.html; grep -o '{ fork:' forks.pgn | wc -l; wc -l < forks.jsonl
1
4
4

# The README's picture is what wyl draws. If this fails, run the guide's last command to replace it.
$ cmp fork.svg "$ROOT/docs/fork.svg"

$ follow teach-a-tactic
8 passed, 0 failed

$ follow embed-a-recognizer
2 passed, 0 failed
$ block c embed-a-recognizer | sed '/libwyl.h/,$d' > snippet
$ { grep '^#' snippet; echo '#include <stdio.h>'
>   echo 'int main(int count, char **words) { const char *fen = words[1];'
>   grep -v '^#' snippet; echo 'printf("%d %d\n", found, (int)hits); }'; } > main.c
$ tcc -run main.c '1k6/8/8/8/3Q4/5n2/8/6K1 w - -'
1 0
$ tcc -run main.c '8/8/8/q2k3Q/8/8/8/6K1 b - -'
0 1
