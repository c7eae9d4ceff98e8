# The commands of "Add a game" print what it shows, and the rules in the manual's other pages pass `wyl check`.

$ block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/guides/add-a-game.md"; }
$ block wyl > konane.wyl
$ { echo "\$ cd '$PWD'"; block console; } > tutorial.t
$ "$ROOT/tests/run" tutorial.t | tail -n +2
18 passed, 0 failed

$ awk '/^```/ { file = $0 == "```wyl" ? "example_" ++count ".wyl" : ""; next } file { print > file }' \
>     "$ROOT"/docs/{reference/language,papers/README}.md
$ wyl check $(sample example_*.wyl) && ls example_*.wyl | grep -c example_10
1
