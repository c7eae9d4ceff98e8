# The page of matches, in headless Chromium. The checks are in tests/programs/page.js.
$ cat > club.pgn <<'END'
> [White "</script><img src=x>"] [Black "Mïra"] [Site "javascript:alert(1)"]
> 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qh3 *
>
> [White "Bob"] [Black "Ann"] [Site "https://lichess.org/abcd1234"]
> 1. f3 e5 2. g4 Qh4# 0-1
>
> [White "Ann"] [Black "Bob"] [Site "Chess.com"] [Link "https://www.chess.com/game/live/1"]
> [FEN "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 30"]
> 30. h3 *
>
> [White "Ann"] [Black "Cy"] [Site "http://club.example/games?id=4"] [FEN "7k/8/6K1/8/8/8/8/RR6 w - - 0 50"]
> 50. Kf6 *
>
> [White "Cy"] [Black "Bob"] [FEN "6nb/5Ppk/7p/8/8/8/8/K7 w - - 0 60"]
> *
> END
$ { cat "$ROOT/domains/chess/mate_in_1.wyl"; sed '/^use/d' "$ROOT/domains/chess/fork.wyl"; } > two.wyl
$ wyl scan two.wyl club.pgn --format html > club.html
$ echo 'r3k3/8/8/1N1N4/8/8/7P/4K3 w - -' | wyl scan chess/fork --format html > two_forks.html
$ printf 'use chess\nconcept no_line holds enemy pawn at g5\n' > same.wyl
$ printf 'concept %s exists move goal mate\n' first second >> same.wyl
$ echo '1. f3 e5 2. g4 *' | wyl scan same.wyl --format html > same_line.html
$ yes '1. f3 e5 2. g4 Qh4# 0-1' | head -n 3000 | wyl scan chess/mate_in_1 --format html > many.html
$ echo '1. e4 *' | wyl scan chess/mate_in_1 --format html > empty.html
[1]
$ cat > puzzles.csv <<'END'
> PuzzleId,FEN,Moves,Themes
> one,6k1/p4ppp/8/8/8/8/8/1R4K1 b - - 0 1,a7a6 b1b8,backRankMate mate mateIn1
> two,6k1/p4ppp/8/8/8/8/8/1R4K1 b - - 0 1,a7a5 b1b8,mate mateIn2
> END
$ wyl scan chess/mate_in_1 puzzles.csv --format html > puzzles.html
$ printf 'use checkers\nconcept caught forall step exists jump goal loss\n' > caught.wyl
$ echo '[FEN "B:WK6,K17:B10,15"] 1. 10-14 *' | wyl scan caught.wyl --format html > checkers.html
$ echo '6k1/5ppp/8/8/8/8/8/6K1[RR] w - - 0 1' | wyl scan crazyhouse/mate_in_1 --format html > crazyhouse.html
$ node "$ROOT/tests/programs/page.js"
ok: text from the input stays text
ok: cards have plain names and move numbers
ok: the pieces of a tactic are marked, and followed
ok: links are to web addresses only, and follow the position
ok: the position that is shown is copied
ok: a search finds whole words
ok: filters outlast Back and reload
ok: choices outlast Back, and are printed with the answers last
ok: an exercise hides its answer until it is asked for
ok: a pupil clicks, drags and types, with the solver at the bottom
ok: any mate is right, and a promotion is asked for
ok: a second way to start the tactic is right
ok: an exercise starts after the loser has moved, and a chain is drawn hop by hop
ok: a piece is dropped from the hand
ok: puzzles are filtered by whether their themes agree
ok: concepts with the same line make one exercise
ok: arrow keys act on the card in view, among thousands
ok: boards and buttons fit a phone, also sideways
ok: a page with no match says so
ok: no page had an error, or used the network
