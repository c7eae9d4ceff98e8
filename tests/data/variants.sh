#!/usr/bin/env bash
# The games beyond chess and checkers: their move counts, the numbers of games and positions in their
# files, and the positions in which those games end, all as other programs give them.
set -u
data=$1 status=0
export WYL_CC=tcc

# expect WHAT WANTED GOT
expect() {
    [[ $2 == "$3" ]] || { echo "$1: $3, not $2" && status=1; }
}

# Prints the last FEN of each game. A game goes on for as long as each FEN is one ply after the last.
final_fens() {
    awk '{ ply = 2 * $NF + ($2 == "b") } NR > 1 && ply != last_ply + 1 { print last }
        { last = $0; last_ply = ply } END { print last }'
}

rows=0
while IFS=$'\t' read -r game position depth count; do
    expect "perft $game $depth '$position'" "$count" "$(wyl perft "$game" "$depth" "$position" 2>&1)"
    [[ $game != xiangqi ]] || # only gcc's code counts in SIMD
        expect "the same under gcc" "$count" "$(WYL_CC=gcc wyl perft "$game" "$depth" "$position" 2>&1)"
    rows=$((rows + 1))
done < <(tail -n +2 "$data/variants/perft.tsv")
expect 'rows of perft.tsv' 121 $rows

rows=0
while IFS=$'\t' read -r name game games positions; do
    file=$data/variants/$name
    expect "positions of $name" "$positions" "$(wyl positions "$game" -c "$file" 2>&1)"
    echo "use $game concept first holds posed" >first.wyl
    expect "games of $name" "$games" "$(wyl scan first.wyl -c "$file" 2>&1)"
    if zstdcat -f "$file" | sed -n 's/^\[FinalFEN "\(.*\)"\]/\1/p' | grep . >wanted; then
        wyl positions "$game" "$file" | final_fens | diff wanted - || status=1
        rows=$((rows + 1))
    fi
done < <(tail -n +2 "$data/variants/expected.tsv")
expect 'files with FinalFEN' 8 $rows

# Real games, with python-chess's count of positions and the last of them.
while read -r game name positions last; do
    wyl positions "$game" "$data/public-inputs/python-chess/$name.pgn" >found 2>&1
    expect "$name" "$positions $last" "$(wc -l <found) $(tail -n 1 found)"
done <<END
antichess antichess-programfox 128 8/6k1/3K4/8/8/3k4/8/8 w - - 4 33
chess960 cutechess-fischerrandom 400 2R3k1/4Q3/7p/8/5Pp1/6P1/7P/7K b - - 2 54
crazyhouse knightvuillaume-jannlee-zh-lichess 49 r4rk1/ppp1nppp/6b1/8/2B1pP2/4Pq2/PPP4P/R1BqK3[RBNNNPPp] w - - 1 25
crazyhouse saturs-jannlee-zh-lichess 123 r4r2/ppp2ppk/pb1p1pNp/K2NpP2/3qn3/1B3b2/PP5P/8[QRRBNPP] w - - 8 62
END

expect 'wyl check' '' "$(wyl check chess960 crazyhouse atomic antichess threecheck kingofthehill horde \
    racingkings draughts 2>&1)"
exit $status
