# The tour of the stages prints what it shows.

$ block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/$2.md"; }
$ { echo "\$ cd '$PWD'"; block console architecture; } > tour.t
$ "$ROOT/tests/run" tour.t | tail -n +2
6 passed, 0 failed

# The map lists every folder, and the developer's page every folder of tests.
$ cd "$ROOT"
$ missing() { local page=$1; shift; for folder; do grep -qF "\`${folder%/}/\`" "docs/$page.md" || echo "$folder"; done; }
$ missing architecture $(find compiler/* runtime grammar -type d ! -empty) .ci docs domains examples packaging tests new
new
$ missing developing tests/*/

# Every source path that those two pages name exists.
$ grep -ohE '`(compiler|runtime|grammar|tests)/[a-z_./]*`' docs/{architecture,developing}.md | tr -d '`' | xargs ls -d > /dev/null

# The library's page names every function of its header.
$ diff <(grep -o '\bwyl_[a-z_]*(' compiler/api/libwyl.h | tr -d '(' | sort -u) <(grep -oE '\bwyl_[a-z_]+' docs/reference/libwyl.md | sort -u)
