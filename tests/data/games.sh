#!/usr/bin/env bash
# The collections of games give their known counts. Chess positions, of the collections and of other
# readers' awkward files, are compared one by one with pgn-extract's.
set -u
data=$1 status=0
export WYL_CC=cc PATH=$PATH:/usr/games

# expect WHAT WANTED GOT
expect() {
    [[ $2 == "$3" ]] || { echo "$1: $3, not $2" && status=1; }
}

# counts DOMAIN FILE GAMES POSITIONS: a bad game after the last tells how many came before it.
counts() {
    expect "positions of $2" "$4" "$(wyl positions "$1" -c "$data/games/$2" 2>&1)"
    local last
    last=$({ zstdcat "$data/games/$2" && echo '[Event ""] a1a1 *'; } |
        wyl positions "$1" -c 2>&1 | grep -o 'game [0-9]*')
    expect "games of $2" "game $(($3 + 1))" "$last"
}

# tallies FILE FORKS SKEWERS MATES_IN_1 MATES_WITHIN_2
tallies() {
    expect "concepts in $1" "${*:2}" "$(wyl scan chess/knight_fork -a chess/skewer \
        -a chess/mate_in_1 -a chess/mate_within_2 --tally "$data/games/$1" | cut -f 2 | xargs)"
}

# Where pgn-extract differs: the positions, errors and warnings that the standard calls for. It drops
# a bad game whole, reads variants as chess, and loses its way in a game with no moves.
declare -A differences=(
    [black2move]='1 1 0' # castles through its own queen
    [nested-comment]='2 1 0' # comments do not nest
    [empty_body]='254 0 0' [no_moves_but_comment_followed_by_termination_marker]='2 0 0'
    [unescaped_quote_header]='21 0 0'
    [antichess-programfox]='0 0 2' [cutechess-fischerrandom]='0 0 4'
    [knightvuillaume-jannlee-zh-lichess]='0 0 1' [saturs-jannlee-zh-lichess]='0 0 1'
)

# summary DOMAIN FILE
summary() {
    wyl positions "$1" "$2" >positions.txt 2>messages
    echo "$(wc -l <positions.txt) $(grep -c ': error: ' messages) $(grep -c ': warning: ' messages)"
}

# compare FILE: pgn-extract needs the last game to have a result, and prints four fields.
compare() {
    local name got
    name=$(basename "$1" .pgn) got=$(summary chess "$1")
    if [[ -v differences[$name] ]]; then
        expect "$name" "${differences[$name]}" "$got"
        return
    fi
    { cat "$1" && [[ $(tail -c 99 "$1") =~ (1-0|0-1|1/2|\*)[[:space:]]*$ ]] || printf '\n*\n'; } |
        pgn-extract -s -Wepd --nofauxep --allownullmoves 2>/dev/null | grep -a / | cut -d ' ' -f 1-4 >theirs
    expect "$name" "$(wc -l <theirs) 0 0" "$got"
    cut -d ' ' -f 1-4 positions.txt | cmp - theirs || status=1
}

counts chess masters.pgn.zst 31546 2584942
counts chess lichess.pgn.zst 1999 143012
counts checkers oca.pdn.zst 22621 1180717
tallies masters.pgn.zst 203 329 592 1314
tallies lichess.pgn.zst 49 46 637 1163

zstdcat "$data/games/lichess.pgn.zst" >lichess.pgn
for file in lichess.pgn "$data"/public-inputs/*/*.pgn; do
    compare "$file"
done

# The errors are two captures that could each be of two sets of men, two men on their crowning rows,
# and an empty board.
while read -r name wanted; do
    expect "$name" "$wanted" "$(summary checkers "$data/public-inputs/pdn/$name.pdn")"
done <<END
Tricks_traps_and_shots 3074 2 0
beginner 57 1 0
bridges 266 1 0
gem 162 0 0
goulds 261 1 0
inferno 3374 0 0
END
exit $status
