# The tour of the stages prints what it shows.

$ block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/$2.md"; }
$ { echo "\$ cd '$PWD'"; block console architecture; } > tour.t
$ "$ROOT/tests/run" tour.t | tail -n +2
6 passed, 0 failed
