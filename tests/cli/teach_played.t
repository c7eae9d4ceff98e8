# teach --theme and teach --played. Each pair of first moves is a puzzle, which has the theme `leap`
# if Black moves a knight. But the file has two wrong labels: 1. a3 Na6 lacks it, and 1. h4 h5 has it.
$ start='rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1'
$ firsts=$(for file in {a..h}; do echo "$file"2"$file"{3,4}; done; echo b1{a,c}3 g1{f,h}3)
$ { echo PuzzleId,FEN,Moves,Themes; for white in a2a3 e2e4 d2d4 g1f3 h2h4; do for black in $(tr 1234 8765 <<< "$firsts"); do
>     case $white$black in a2a3b8a6) theme= ;; h2h4h7h5 | *[bg]8??) theme=leap ;; *) theme= ;; esac
>     echo "$white$black,$start,$white $black,$theme"; done; done; } > p.csv; cp p.csv original.csv
$ teach() { printf '%s\n' "${@:2}" | wyl teach chess $1 2>&1 | sed "s|$start|START|" |
>     grep -v -e '^[1-8] ' -e '^  *a  *b' -e 'held out' -e '^Is this' -e '^$'; return ${PIPESTATUS[1]}; }
$ lesson='leap p.csv --theme leap'

# It learns from the file, and offers the rows on which the rule disagrees with it.
$ teach "$lesson" offer yes why offer no
Type a position of chess with its moves, or `help`. The concept is saved in leap.wyl.
learned leap from 20 examples and 80 other rows
  on all of them: precision 0.95 (19 of 20), recall 0.95 (19 of 20)
concept leap
    played move(piece: knight)
leap> offer
p.csv:18: START moves a3 Na6
It matches, but its file has it as no example.
After 1 of the 2 moves:
Black to move: (1) Na6
This is leap.
Black played Na6.
leap> yes
learned leap from 21 examples and 79 other rows
  on all of them: precision 1.00 (20 of 20), recall 0.95 (20 of 21)
The rule stands. `compile` is next, once you are content.
leap> why
leap is true
  played Na6
leap> offer
p.csv:97: START moves h4 h5
It fails, but its file has it as an example.
After 1 of the 2 moves:
Black to move
This is not leap.
But black played h5, which does not fit.
leap> no
learned leap from 20 examples and 80 other rows
  on all of them: precision 1.00 (20 of 20), recall 1.00 (20 of 20)
The rule stands. `compile` is next, once you are content.
leap> 
$ tail leap.moves leap.not.moves | sed "s|$start|START|"; cmp p.csv original.csv
==> leap.moves <==
START moves a3 Na6

==> leap.not.moves <==
START moves h4 h5

# A later session has those answers, however the moves are written. Next come rows near the border.
$ teach "$lesson" 'startpos moves h2h4 h7h5' offer | sed 1,3d
The lines in leap.not.moves count as near misses.
Type a position of chess with its moves, or `help`. The concept is saved in leap.wyl.
learned leap from 20 examples and 80 other rows
  on all of them: precision 1.00 (20 of 20), recall 1.00 (20 of 20)
The rule stands. `compile` is next, once you are content.
leap> startpos moves h2h4 h7h5
After 1 of the 2 moves:
Black to move
This is not leap.
But black played h5, which does not fit.
You have said that it is not.
leap> offer
p.csv:2: START moves a3 a6
It fails only by `piece` in `move(piece: knight)`.
After 1 of the 2 moves:
Black to move
This is not leap.
But black played a6, which does not fit.
leap> 

# `undo` restores every file, and `forget` gives a row the file's label again.
$ mkdir before; cp leap.* before
$ teach "$lesson" 'startpos moves c4 c5' yes undo | grep -e ^learned -e '^The rule'; for file in leap.*; do cmp "$file" "before/$file"; done
learned leap from 20 examples and 80 other rows
The rule stands. `compile` is next, once you are content.
learned leap from 21 examples and 80 other rows
The rule stands. `compile` is next, once you are content.
The rule does not match this line. More answers like it may change that.
The rule stands. `compile` is next, once you are content.
$ teach "$lesson" 'startpos moves a3 Na6' forget | grep 'all of them'; wc -c < leap.moves
  on all of them: precision 1.00 (20 of 20), recall 1.00 (20 of 20)
  on all of them: precision 0.95 (19 of 20), recall 1.00 (19 of 19)
0

# Rows with no label are offered if they match, and none is offered twice.
$ printf '%s\n' FEN,Moves "$start,c2c4 g8f6" > more.csv
$ teach "$lesson" 'startpos moves a3 Na6' yes 'offer more.csv' offer compile | grep -e '^[a-z]*.csv' -e '^It ' -e '^The recog'
more.csv:2: START moves c4 Nf6
It matches.
p.csv:2: START moves a3 a6
It fails only by `piece` in `move(piece: knight)`.
The recognizer is in leap.h.

# With --played the files say which rows are examples. With no file of examples, all are typed.
$ grep -e Themes -e ',[a-h1-8]* [bg]8' p.csv > yes.csv; grep -v ',[a-h1-8]* [bg]8' p.csv > no.csv
$ teach 'jump yes.csv --played --not no.csv' | sed 1d
learned jump from 20 examples and 80 other rows
  on all of them: precision 1.00 (20 of 20), recall 1.00 (20 of 20)
concept jump
    played move(piece: knight)
jump> 
jump> 
$ for white in a4 b4 c4 f4 g4; do printf '%s\n' "startpos moves $white Nf6" yes; done |
>     wyl teach chess typed --played --background no.csv 2>&1 | grep -e 'too few examples of' -e ^learned
wyl: error: too few examples of 'typed': there are 1, and a lesson needs 5
wyl: error: too few examples of 'typed': there are 2, and a lesson needs 5
wyl: error: too few examples of 'typed': there are 3, and a lesson needs 5
wyl: error: too few examples of 'typed': there are 4, and a lesson needs 5
learned typed from 5 examples and 80 other rows

# In games, each move is a row. The third sacrifice has no comment, so it is offered.
$ cat > marked.pgn <<'END'
> 1. e4 e6 2. d4 Nf6 3. Bd3 Be7 4. Nf3 O-O 5. e5 Nd5 6. Bxh7+ { Greek gift } Kxh7 7. Ng5+ *
> 1. d4 d5 2. e3 e6 3. Bd3 Nf6 4. Nf3 Bd6 5. h4 O-O 6. c3 Nfd7 7. Bxh7+ { Greek gift } Kxh7 8. Ng5+ *
> 1. e4 e6 2. d4 Ne7 3. Bd3 Nec6 4. Nf3 Be7 5. e5 O-O 6. Bxh7+ Kxh7 7. Ng5+ Kg8 8. Qh5 Bxg5 *
> END
$ teach 'greek_gift marked.pgn --played' offer yes | grep -A 1 -e ^learned -e ^marked; sed "s|$start|START|" greek_gift.moves
learned greek_gift from 2 examples and 42 other moves
  on all of them: precision 0.67 (2 of 3), recall 1.00 (2 of 2)
--
marked.pgn:3: rnbq1rk1/ppppbppp/2n1p3/4P3/3P4/3B1N2/PPP2PPP/RNBQK2R w KQ - 1 1 moves Bxh7+ { greek_gift } Kxh7 Ng5+ Kg8 Qh5
It matches, but its file has it as no example.
--
learned greek_gift from 3 examples and 41 other moves
  on all of them: precision 1.00 (3 of 3), recall 1.00 (3 of 3)
START moves e4 e6 d4 Ne7 Bd3 Nec6 Nf3 Be7 e5 O-O Bxh7+ { greek_gift } Kxh7 Ng5+ Kg8 Qh5 Bxg5
$ teach 'greek_gift marked.pgn --played' 'rnbq1rk1/ppppbppp/2n1p3/4P3/3P4/3B1N2/PPP2PPP/RNBQK2R w KQ - moves Bxh7+ Kxh7 Ng5+' | grep said
You have said that it is.
$ teach 'first --played --background marked.pgn' 'startpos moves c4 c5' yes > /dev/null; sed "s|$start|START|" first.moves
START moves c4 { first } c5

# Mistakes. The answer to a bad line goes to no other.
$ teach "$lesson" "$start" 'startpos moves e4 e4' 'startpos moves e4 -- d4' 'startpos moves e4 { leap }' yes 'learn --theme pin' 'offer gone.csv' | grep error
wyl: error: line 'START': this lesson is about played moves; add `moves` and those
wyl: error: line 'startpos moves e4 e4': ply 2: illegal move "e4"
wyl: error: line 'startpos moves e4 -- d4': a lesson cannot have a null move
wyl: error: this lesson labels whole lines; leave the comment out
wyl: error: no position is shown; type one first
wyl: error: --theme and --played begin a session; give them to `wyl teach`
gone.csv: error: cannot open: No such file or directory
$ wyl teach chess leap
wyl: error: 'leap' in leap.wyl is about played moves; give its files with --theme or --played, or add --force to replace the rule
[2]
$ cp "$ROOT/domains/chess/skewer.wyl" .; wyl teach chess skewer p.csv --theme leap
wyl: error: 'skewer' in skewer.wyl was learned from positions; choose another name or file, or add --force to replace the rule
[2]
$ wyl teach chess other p.csv 2>&1 | head -n 1; wyl teach chess other --theme leap 2>&1 | head -n 1
wyl: error: a FILE needs --theme or --played; positions to offer go after --from
wyl: error: --theme needs a file of puzzles
$ wyl teach chess other <(cat p.csv) --theme leap 2>&1 | sed 's/^[^ ]* //'
error: this lesson reads its rows many times, so they must be in a file
$ echo 'startpos moves e9' >> leap.moves; teach "$lesson" | grep error
leap.moves:2: error: ply 1: bad move "e9"
