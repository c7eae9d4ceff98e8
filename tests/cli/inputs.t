# Each file of tests/inputs gives its row of expected.tsv: the count, the status and the last position.
$ cd "$ROOT/tests/inputs" && tail -n +2 expected.tsv | while IFS=$'\t' read -r file count status last _; do
>     [[ $file == *.pdn ]] && game=checkers || game=chess
>     positions=$(wyl positions $game "$file")
>     got="$? $(grep -c . <<<"$positions") $(tail -n 1 <<<"${positions:--}")"
>     [[ $got == "$status $count $last" ]] && echo "$file ok" || echo "$file: $got"
> done
blank-lines.pgn ok
no-gap.pgn ok
bom-crlf.pgn ok
latin1.pgn ok
zero-castling.pgn ok
lowercase.pgn:6: error: game 1, ply 3: bad move "nc3"
lowercase.pgn ok
leading-comment.pgn ok
variations.pgn ok
en-passant.pgn ok
variant.pgn:5: warning: game 1 skipped: its Variant is "Crazyhouse", which the domain crazyhouse reads
variant.pgn ok
stale-rights.fen ok
king-en-prise.fen:1: error: illegal position: the rules demand that the side that has just moved is not in check
king-en-prise.fen ok
fen-in-epd.epd ok
ranges.pdn ok
empty-side.pdn ok
bad-square.pdn:6: error: game 1: there is no square 33
bad-square.pdn:15: error: game 2: square 18 is used twice
bad-square.pdn ok
