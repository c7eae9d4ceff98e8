# chess/themes on rows of Lichess's puzzle database (CC0). `Themes` has Lichess's labels, and `Shows`
# the theme of which the row is an example or a near miss.
$ rows=$ROOT/tests/puzzles/themes.csv; wyl tag chess/themes "$rows" > tags

# Every theme has both, and the examples get it while the near misses do not.
$ sed -n 's/^concept \(.*\)/\1\nnot \1/p' "$ROOT/domains/chess/themes.wyl" | sort > wanted
$ tail -n +2 "$rows" | cut -d , -f 5 | sort -u | diff - wanted
$ paste -d , "$rows" tags | awk -F , 'NR > 1 { theme = $5; wanted = !sub(/^not /, "", theme)
>     if ($1 != $6 || (index(" " $7 " ", " " theme " ") > 0) != wanted) print "wrong:", $0 }'

# All other labels agree too, and so does the interpreter.
$ wyl tag chess/themes "$rows" --score | awk 'NR > 1 { print $NF }' | sort -u
1.000
$ wyl tag chess/themes "$rows" --slow | cmp - tags

# The manual lists every theme.
$ sed -n 's/^| `\([a-zA-Z0-9]*\)` |.*/\1/p' "$ROOT/docs/reference/themes.md" | sort | diff - <(grep -v '^not ' wanted)
