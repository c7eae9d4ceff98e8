#!/bin/sh
# usage: list_variants.sh FILE.wyl...
# Prints the rows of the table in runtime/read/variant.c: each game's own name, and the values of its
# `variant` and `game_type` keys.
exec awk '
FNR == 1 { game = "" }
/^game / { game = $2; printf "{\"%s\", \"variant\", \"%s\"},\n", game, game }
game != "" {
    for (rest = $0; match(rest, /(variant|game_type) = "[^"]*"/); rest = substr(rest, RSTART + RLENGTH)) {
        split(substr(rest, RSTART, RLENGTH), parts, / = /)
        printf "{\"%s\", \"%s\", %s},\n", game, parts[1], parts[2]
    }
}' "$@"
