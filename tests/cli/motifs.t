# learn --theme and learn --played. Each pair of first moves is a puzzle. It has the theme `leap` if
# Black moves a knight, and the theme `lot` by chance. tests/data/motifs.sh uses real puzzles.

$ start='rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1'
$ firsts=$(for file in {a..h}; do echo "$file"2"$file"{3,4}; done; echo b1{a,c}3 g1{f,h}3)
$ { echo PuzzleId,FEN,Moves,Themes; n=0; for white in $firsts; do for black in $(tr 1234 8765 <<< "$firsts"); do
>     themes=$([[ $black = ?8* ]] && echo leap; (($(cksum <<< "$white$black" | cut -d ' ' -f 1) % 9)) || echo lot)
>     echo "p$((++n)),$start,$white $black,${themes//$'\n'/ }"; done; done; } > p.csv

$ wyl learn chess leap p.csv --theme leap -o leap.wyl; cat leap.wyl
learned leap from 80 examples and 320 other rows
  on all of them: precision 1.00 (80 of 80), recall 1.00 (80 of 80)
  on a fifth of them, while it was held out: precision 1.00 (16 of 16), recall 1.00 (16 of 16)
use chess

# Learned by wyl: leap, checksum 1f4f08c8
concept leap
    played move(piece: knight)
$ wyl tag leap.wyl p.csv --score
concept       rows  precision     recall         F1
leap            80      1.000      1.000      1.000
mean           400      1.000      1.000      1.000

# With --played the files say which rows are examples.
$ grep -e Themes -e leap p.csv > yes.csv; grep -v leap p.csv > no.csv
$ wyl learn chess leap yes.csv --played --background no.csv 2> /dev/null | diff - <(grep -v '^#' leap.wyl)

# A file can hold several motifs. One that was edited is not replaced.
$ wyl learn chess step no.csv --played --not yes.csv -o leap.wyl 2> /dev/null; grep ^concept leap.wyl
concept leap
concept step
$ wyl learn chess leap p.csv --theme leap -o leap.wyl 2> /dev/null; grep -c ^concept leap.wyl
2
$ sed -i '/^concept leap/a\    holds not in_check' leap.wyl; cp leap.wyl edited.wyl
$ wyl learn chess leap p.csv --theme leap -o leap.wyl; cmp leap.wyl edited.wyl
leap.wyl:4:9: error: 'leap' was written, edited or learned from positions, and this lesson would replace it
    4 | concept leap
      |         ^~~~
hint: choose another name or file, or add --force to replace the rule

# Comments mark the examples in games.
$ cat > marked.pgn <<'END'
> 1. e4 e6 2. d4 Nf6 3. Bd3 Be7 4. Nf3 O-O 5. e5 Nd5 6. Bxh7+ { Greek gift! } Kxh7 7. Ng5+ *
> 1. d4 d5 2. e3 e6 3. Bd3 Nf6 4. Nf3 Bd6 5. h4 O-O 6. c3 Nfd7 7. Bxh7+ { a greek gift } Kxh7 8. Ng5+ *
> END
$ wyl learn chess greek_gift marked.pgn --played
use chess

concept greek_gift
    played move(piece: bishop, to: h7, takes: pawn)
    played move(piece: king, to: h7, takes: bishop)
    played move(piece: knight, to: g5)
learned greek_gift from 2 examples and 26 other moves
  on all of them: precision 1.00 (2 of 2), recall 1.00 (2 of 2)
  there are too few examples to hold any out
$ wyl learn chess windmill marked.pgn --played
wyl: error: there are no examples; give puzzles, or games in which a comment such as { windmill } follows the move
[2]

# Lessons that give no rule say why.
$ wyl learn chess lot p.csv --theme lot
wyl: error: no rule fits 'lot': the best covers 0 of its 42 examples, and 0 other rows
hint: check the labels, give more examples, or define a query that says what matters
[2]
$ wyl learn chess pin p.csv --theme pin
wyl: error: no row has the theme 'pin'
[2]
$ head -n 19 p.csv | wyl learn chess leap - --theme leap
wyl: error: too few examples of 'leap': there are 2, and a lesson needs 5
[2]
$ wyl learn chess leap yes.csv --played
wyl: error: too few rows without 'leap': there are 0, and a lesson needs 20
hint: give some with --not or --background; 3,000 work well
[2]
$ wyl learn chess leap marked.pgn --theme leap
wyl: error: --theme needs rows with moves and a Themes column
[2]
$ wyl learn chess leap p.csv --theme leap --played
wyl: error: give --theme or --played, not both
usage: wyl learn DOMAIN NAME [FILE...] [-e POSITION]... [OPTION]...
See 'wyl learn --help'.
[2]
$ wyl learn chess leap p.csv --theme leap --depth 2
wyl: error: --goal, --depth and --noise are for lessons from positions
usage: wyl learn DOMAIN NAME [FILE...] [-e POSITION]... [OPTION]...
See 'wyl learn --help'.
[2]
