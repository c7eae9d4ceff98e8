# Each file of tests/reports gives its row of expected.tsv: the count, the status, the last position
# and a pattern that its message matches. A star is any value.
$ cd "$ROOT/tests/reports" && tail -n +2 expected.tsv | while IFS=$'\t' read -r file count status last _ pattern; do
>     [[ $file == *.pdn ]] && game=checkers || game=chess
>     positions=$(wyl positions $game "$file" 2>"$OLDPWD/said")
>     got="$? $(grep -c . <<<"$positions") $(tail -n 1 <<<"$positions")"
>     cat "$OLDPWD/said"
>     [[ $pattern == - ]] || cut -d ' ' -f 2- "$OLDPWD/said" | grep -Eq "$pattern" || echo "$file: no $pattern"
>     [[ $got == $status\ $count\ $last ]] && echo "$file ok" || echo "$file: $got"
> done
null-main.pgn ok
curly-fen.pgn ok
en-dash.pgn ok
glyphs.pgn ok
utf16.pgn ok
double-forfeit.pgn ok
german.pgn:6: error: game 1: the piece letter in "Sf3" is not English; is the game in another language?
german.pgn ok
labelled.epd ok
pandas-unnamed.csv ok
own-fork.csv ok
lichess.ndjson ok
chesscom.json ok
evals.jsonl ok
fen-column.csv ok
readme.zip/README.txt: warning: skipped: it is not a file of games or positions of chess
readme.zip ok
games.tar.gz ok
international.pdn:6: error: game 1, ply 1: illegal move "32-28" (is it another kind of draughts, such as international, on 10x10 squares?)
international.pdn ok
spaced.pdn ok
star.pgn ok
damaged.pgn.bz2:6: error: the bzip2 data is damaged: other bytes follow its last whole stream
damaged.pgn.bz2 ok
html-br.pgn: error: this is a web page (html), which wyl does not read
html-br.pgn ok
960-untagged.pgn:7: error: game 1, ply 3: illegal move "O-O" (the castling rights of its FEN are not possible; is it Chess960?)
960-untagged.pgn ok
kaggle-games.csv ok
nul-ended.epd ok
