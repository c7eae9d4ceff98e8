# Outcomes, solutions, filters and exercise formats, with no engine. tests/cli/engines.t has those.

$ cat >club.pgn <<'END'
> [White "Ann"] [Black "Bob"] [WhiteElo "2050"] [Date "2024.03.09"] [TimeControl "180+2"]
> [Site "https://lichess.org/abcdefgh"] [Opening "Bishop's Opening: Boi Variation, Main Line"]
> 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6?? 4. d3?? a6 5. a3 b6 6. Qxf7# 1-0
>
> [White "Bob"] [Black "ann"] [WhiteElo "950"] [Date "2023.12.31"] [TimeControl "60+0"] [Site "javascript:1"]
> 1. f3 e5 2. g4 d8h4 0-1
>
> [White "Cy"] [Black "Ann"] [WhiteElo "?"] [Date "????.??.??"]
> 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 1-0
> END
$ show() { python3 -c 'import json, sys
> for m in map(json.loads, sys.stdin):
>     for p in m["proofs"]:
>         print(m.get("player"), m.get("next_move"), p["outcome"], *p["solution"], *["(repeats)"] * p["repeats"])'; }

# A tactic that stays on the board is printed once, and counted each time. Moves are normalised.
$ wyl scan chess/mate_in_1 club.pgn | cut -d ';' -f 2-; wyl scan chess/mate_in_1 club.pgn -c
 white forces mate within 1 ply, starting with Qxf7# (not played); d3 missed it
 black forces mate within 1 ply, starting with Qh4# (played)
 white forces mate within 1 ply, starting with Qxf7# (not played)
5
$ wyl scan chess/mate_in_1 club.pgn --format json | show
Ann d3 missed Qxf7#
Ann a3 missed Qxf7# (repeats)
Ann Qxf7# played Qxf7# (repeats)
ann Qh4# played Qh4#
Cy None None Qxf7#

# A fork of king and rook is missed, or matched by taking the other rook. An illegal move and a null
# move have no outcome.
$ for move in Kf1 Bxh8 Qa1 --; do echo "[FEN \"r3k2r/4pp2/8/1N6/8/8/1B6/4K3 w - - 0 1\"] $move *"; done |
> wyl scan chess/fork --format json 2>/dev/null | show
None Kf1 missed Nc7+ Kd7 Nxa8
None Bxh8 as_good Nc7+ Kd7 Nxa8
None None None Nc7+ Kd7 Nxa8
None -- None Nc7+ Kd7 Nxa8

# A check that only puts the fork off is as good.
$ for move in Rh1+ Rd1; do echo "[FEN \"7k/8/8/2n1n3/8/2PP4/8/1K3R2 w - - 0 1\"] $move *"; done |
> wyl scan chess/fork --format json | show
None Rh1+ as_good d4 Ncd3 dxe5
None Rd1 missed d4 Ncd3 dxe5

# The defender saves the rook, and not the knight; and one of two knights. The winner mates rather than
# take the rook.
$ wyl scan chess/fork --format json <<'END' | show
> 6k1/p4ppp/8/2r1n3/2p5/2PP4/7P/7K w - - 0 1
> 6k1/p4ppp/8/2n1n3/8/2PP4/7P/7K w - - 0 1
> r3k2r/4pp2/8/1N4Q1/8/8/1B6/3RK3 w - - 0 1
> END
None None None d4 Ra5 dxe5
None None None d4 Ncd3 dxe5
None None None Nc7+ Kf8 Qg7#

# A line ends on the gain. It goes on past a capture that only delays it, and stops before a quiet
# move. Where the search finds no gain, since Qxf7+ wins one pawn and allows mate, it adds nothing.
$ wyl scan chess/fork --format json <<'END' | show
> r1bqk2r/pp3pp1/4pn1p/2pp4/1bPn3B/P1N5/1P1QPPPP/R3KBNR b KQkq - 0 9
> 2rq1b1r/p3kppp/8/8/b3n3/2P5/PP3PPP/R1B1R1K1 w - - 0 18
> END
None None None Nb3 Bxf6 gxf6 Qd1 Nxa1
None None None Rxe4+
$ echo '1r2r1k1/pQ3ppp/8/6q1/7n/2N1P3/PPP3PP/R4RK1 w - - 7 20' | wyl scan chess/short_win --format json | show
None None None Qxf7+

# A move that wins material or mates later is not the solution if there is a mate in one.
$ for move in Qxh5 Re8; do echo "[FEN \"6k1/5ppp/8/7r/8/8/5PP1/3QR1K1 w - - 0 1\"] $move *"; done |
> wyl scan chess/short_win --format json | show | grep -v ^None.None
None Qxh5 missed Re8#
None Re8# played Re8#
$ echo '[FEN "8/ppq1r1kp/2p1p1p1/6P1/5Q2/2P5/P1P3P1/5R1K w - - 3 32"] Qf6+ *' |
> wyl scan chess/mate_within_2 --format json | show
None Qf6+ as_good Qf8#

# A move that wins as much two plies later is as good.
$ echo '[FEN "5r2/bp5k/p1n5/6q1/1P1Pp1PP/P7/1B2B1K1/8 b - - 0 36"] Qf4 *' | wyl scan chess/fork --format json | show | head -n 1
None Qf4 as_good Qd2 Ba1 Qxe2+

# Of several first moves: the quickest, the one that gains most, and a mate.
$ wyl scan chess/short_win --format json <<'END' | show
> 6k1/5pp1/7p/7r/8/8/5PP1/3QR1K1 w - - 0 1
> 6k1/5pp1/7p/7r/n7/8/5PP1/3Q2K1 w - - 0 1
> 6k1/5ppp/8/7r/8/8/5PP1/3QR1K1 w - - 0 1
> END
None None None Qxh5
None None None Qxh5
None None None Re8#

# Other games: a block of one threat, and a loser's best move.
$ echo 'xo1/3/3 x' 'xo1/1x1/2o x' | xargs -n 2 | wyl scan tictactoe/fork --format json | show
None None None a1 a2 c3
$ echo W:W25:BK17 | wyl scan checkers/trap_in_2 --format json | show
None None None 25-21 17-14 21-17 14x21

# Players, in any case. A filter that keeps nothing says so.
$ games() { wyl scan chess/mate_in_1 club.pgn "$@" | sed 's/.*: game \([0-9]*\).*/\1/' | xargs -r; }
$ games --player ANN; games --against ann; games --player Bob --against Cy
1 2
3
wyl: warning: no game or row has the players and tags that were asked for

$ games --missed; games --limit 2; wyl scan chess/mate_in_1 club.pgn --missed --limit 1 -c
1
1 2
1
$ wyl scan chess/mate_in_1 --also chess/knight_fork club.pgn "$ROOT/examples/games.pgn" --player ann --tally
concept	found	missed	allowed
mate_in_1	2	2	1
knight_fork	0	0	0
$ printf '[White "Ann"] [Black "Bob"] 1. e4 d5 2. exd5 Qxd5 3. Na3 Nf6 4. Nb5 a6 5. Nxc7+ Kd8 *' >fork.pgn
$ for name in Ann Bob; do wyl scan chess/knight_fork fork.pgn --player $name --tally | tail -n 1; done
knight_fork	1	0	0
knight_fork	0	0	1

# Numbers, dates and time controls compare by value, and an unknown value is neither more nor less.
$ games --where 'WhiteElo>=1000'; games --where 'white_rating < 1000'; games --where 'Date>=2024-01-01'
1
2
1
$ games --where 'TimeControl<100'; games --where 'Opening!~bishop' --where 'White != cy'
2
2
$ games --where WhiteElo; games --where 'WhiteElo=>3'; games --where 'WhiteElo>'; games --unique
wyl: error: bad --where 'WhiteElo': write a tag, one of = != < <= > >= ~ !~, and a value, as in 'WhiteElo>=2000'
wyl: error: bad --where 'WhiteElo=>3': write a tag, one of = != < <= > >= ~ !~, and a value, as in 'WhiteElo>=2000'
wyl: error: bad --where 'WhiteElo>': a value must follow '>'
wyl: error: --unique needs --engine, as in --engine stockfish
usage: wyl scan CONCEPT [FILE...]
See 'wyl scan --help'.


# A bound is compared with as many numbers as it has, and holds one test.
$ games --where 'Date<=2023'; games --where 'Date>2023'; games --where 'TimeControl<=60'
2
1
2
$ games --where 'WhiteElo>=1000 and BlackElo<1000'
wyl: error: bad --where 'WhiteElo>=1000 and BlackElo<1000': write one test, and repeat --where for each other


# Any letter matches in any case, in UTF-8 or Latin-1. An opening's tags lose their accents.
$ printf '[White "%b"] [Opening "Réti Opening: Grünfeld"] 1. f3 e5 2. g4 *\n\n' Émile '\xc9mile' Emile Таль >names.pgn
$ for name in émile ТАЛЬ; do wyl scan chess/mate_in_1 names.pgn --against $name -c; done
2
1
$ wyl scan chess/mate_in_1 names.pgn --where 'Opening~RÉTI' --where 'White=таль' --format puzzles | cut -d , -f 10
OpeningTags
Reti_Opening Reti_Opening_Grunfeld

# A game that is skipped is not replayed, so its bad move goes unseen. Games keep their numbers.
$ printf '[White "Cy"] 1. e5 *\n\n[White "Ann"] 1. f3 e5 2. g4 *\n' | wyl scan chess/mate_in_1 --against Ann | cut -d : -f 1-3
(standard input):3: game 2 (Ann - ?), ply 3

# A puzzle opens with the move that allowed it, if there is one. wyl reads the rows back.
$ echo '7k/8/6K1/8/8/8/8/R7 w - - 3 9' >alone.fen
$ wyl scan chess/mate_in_1 --also chess/knight_fork club.pgn alone.fen fork.pgn --format puzzles | tee puzzles.csv
PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags
gk0ue6XJ,r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3,g8f6 h5f7,,,,,attackingF2F7 mate mateIn1 oneMove,https://lichess.org/abcdefgh#6,Bishops_Opening Bishops_Opening_Boi_Variation
ZbnBGkeE,rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4,,,,,mate mateIn1 oneMove,,
eX24WLn6,r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3,g8f6 h5f7,,,,,attackingF2F7 mate mateIn1 oneMove,,
O5R3HppO,7k/8/6K1/8/8/8/8/R7 w - - 3 9,a1a8,,,,,mate mateIn1 rookEndgame oneMove,,
sOEXeyoT,rnb1kb1r/1pN1pppp/p4n2/3q4/8/8/PPPP1PPP/R1BQKBNR b KQkq - 0 5,e8d8 c7d5,,,,,oneMove,,
$ wyl scan chess/mate_in_1 puzzles.csv --where 'Themes~mateIn1' | grep -c 'ply 0.*(played)$'
4
$ echo B:W10,32:BK2 | wyl scan checkers/trap --format puzzles
PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags
yLXGjPzx,"B:W10,32:BK2",2-7 10x3,,,,,trap,,
$ printf 'use chess\nconcept checked holds in_check\n' >checked.wyl; wyl scan checked.wyl fork.pgn --format study
wyl: warning: matches that have no solution are left out: 1

$ wyl scan chess/mate_in_1 club.pgn alone.fen --format study --where 'Black!=ann' | tee study.pgn | grep .
[Event "Ann - Bob, move 4"]
[Site "https://lichess.org/abcdefgh"]
[Date "2024.03.09"]
[Round "?"]
[White "Ann"]
[Black "Bob"]
[Result "1-0"]
[ChapterName "Ann - Bob, move 4"]
[Orientation "white"]
[SetUp "1"]
[FEN "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4"]
4. Qxf7# { mate_in_1: white forces mate within 1 ply, starting with Qxf7# (not played); d3 missed it } 1-0
[Event "alone.fen:1"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "1-0"]
[ChapterName "alone.fen:1"]
[Orientation "white"]
[SetUp "1"]
[FEN "7k/8/6K1/8/8/8/8/R7 w - - 3 9"]
9. Ra8# { mate_in_1: white forces mate within 1 ply, starting with Ra8# } 1-0
$ /usr/games/pgn-extract -s --checkmate study.pgn | grep -c Event
2
