# The other games: perft against Fairy-Stockfish and against chess, scans, first answers, and chess
# in other words. The peer is slow, so it runs once; its time to start is subtracted.

# fairy_perft VARIANT POSITION DEPTH
fairy_perft() {
    printf 'setoption name UCI_Variant value %s\nposition %s\ngo perft %d\nquit\n' "$@" |
        fairy-stockfish | sed -n 's/^Nodes searched: //p'
}

# middlegame GAME: one of its positions in perft.tsv
middlegame() { awk -F '\t' -v game="$1" '$1 == game && ++n == 6 { print $2 }' "$DATA/variants/perft.tsv"; }

# time_perft GAME DEPTH [POSITION]: sets `leaves`, and `best` to wyl's time.
time_perft() {
    leaves=$(WYL_CC=cc wyl perft "$@")
    best_times "wyl perft $1 $2 ${3:+"'$3'"}"
}

# race GAME VARIANT DEPTH [POSITION]
race() {
    local theirs=${4:+fen $4} ours label=${4:+middlegame}
    # Fairy-Stockfish writes a shogi position as in chess, with White first and the hands in brackets.
    [[ $1 != shogi || -z ${4:-} ]] || theirs="fen $(sed -E 's/ w (.*) .*/[\1] b/; t; s/ b (.*) .*/[\1] w/' <<<"$4")"
    time_perft "$1" "$3" ${4:+"$4"}
    ours=${best[0]}
    rounds=1 best_times "fairy_perft $2 '${theirs:-startpos}' $3 >theirs" "fairy_perft $2 startpos 1"
    expect "$leaves" "cat theirs"
    ratio_row "Perft $3, $1, ${label:-start}" "$ours" "$(calculate "print ${best[0]} - ${best[1]}")" ms \
        fairy-stockfish 15
}

while read -r game variant from_start from_middle; do
    race "$game" "$variant" "$from_start"
    race "$game" "$variant" "$from_middle" "$(middlegame "$game")"
done <<END
chess960 fischerandom 5 4
crazyhouse crazyhouse 5 4
antichess antichess 5 5
threecheck 3check 5 5
kingofthehill kingofthehill 5 5
horde horde 6 5
racingkings racingkings 5 5
xiangqi xiangqi 5 5
shogi shogi 5 5
END

# per_million: the time of the last perft for a million leaves
per_million() { calculate "printf \"%.2f\", ${best[0]} * 1e6 / $leaves"; }

time_perft chess 6
chess=$(per_million)
time_perft atomic 5 "$(middlegame atomic)"
ratio_row "Perft, atomic, a million leaves" "$(per_million)" "$chess" ms chess 0.1
time_perft chess960 5 "$(middlegame chess960)"
ratio_row "Perft, chess960, a million leaves" "$(per_million)" "$chess" ms chess 0.5

scan_for_nothing() { wyl scan full.wyl -c "$@" || (($? == 1)); }

# time_scan GAME FILE: sets `each` to the time for a position, with a concept that costs nothing.
time_scan() {
    printf 'use %s\nconcept full holds not empty _\n' "$1" >full.wyl
    WYL_CC=cc scan_for_nothing "$2" >/dev/null
    best_times "scan_for_nothing -j 1 $2"
    each=$(calculate "printf \"%.1f\", ${best[0]} * 1e6 / $(WYL_CC=tcc wyl positions "$1" -c "$2")")
}

time_scan chess "$(unpacked games/masters.pgn)"
chess=$each
while read -r file game _ positions; do
    [[ $file == *.zst ]] && one=$(unpacked "variants/${file%.zst}") || one=$DATA/variants/$file
    for ((n = 0; n < 500000; n += positions)); do cat "$one" && echo; done >"many.${one##*.}"
    time_scan "$game" "many.${one##*.}"
    ratio_row "Scan of ${file%.zst}, a position" "$each" "$chess" ns chess 0.33
done < <(tail -n +2 "$DATA/variants/expected.tsv")

slowest=0
for game in chess960 crazyhouse atomic antichess threecheck kingofthehill horde racingkings xiangqi shogi draughts; do
    printf 'use %s\nconcept wins exists any holds no move\n' "$game" >wins.wyl
    best_times "cold perft $game 1" "cold scan wins.wyl -c /dev/null || ((\$? == 1))"
    slowest=$(printf '%s\n' "$slowest" "${best[@]}" | sort -n | tail -n 1)
done
limit_row "The slowest first answer of a game, cache empty" "$slowest" ms 100

for file in "$DATA"/rewordings/*.wyl; do
    name=${file##*/} mates="wyl scan chess/mate_in_1 -c -j 1 masters.pgn"
    expect 119060324 "wyl perft $file 6"
    expect "$(WYL_CC=cc $mates)" "$mates --game $file"
    best_times "wyl perft $file 6" "wyl perft chess 6" "$mates --game $file" "$mates"
    ratio_row "Perft 6, $name" "${best[0]}" "${best[1]}" ms chess 0.67
    ratio_row "Scan for mate_in_1, $name" "${best[2]}" "${best[3]}" ms chess 0.67
done
