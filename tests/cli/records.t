# JSON and tables give the positions that the same games give as PGN, with their tags.
$ echo '1. f3 e5 2. g4 Qh4# 0-1 [FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"] 1. Rb1 *' | wyl positions chess >expected
$ same() { wyl positions chess "$@" | cmp - expected; }
$ tags() { wyl scan chess/mate_in_1 "$@" --format csv | tail -n +2 | cut -d , -f 2-4,8-13; }
$ cat >lichess.ndjson <<'END'
> {"id":"q7ZvsdUF","rated":true,"variant":"standard","speed":"blitz","perf":"blitz","createdAt":1514505150384,"status":"mate","players":{"white":{"user":{"name":"Ann \"}\" Lee","id":"ann"},"rating":2389},"black":{"aiLevel":3}},"winner":"black","opening":{"eco":"A00","name":"Barnes Opening","ply":1},"moves":"f3 e5 g4 Qh4#","clocks":[30003,30003],"analysis":[{"eval":18},{"mate":-1,"best":"e2e4","variation":"e4 d5"}],"clock":{"initial":300,"increment":3,"totalTime":420}}
> {"id":"AbCdEfGh","variant":"fromPosition","speed":"rapid","createdAt":1700000000000,"status":"draw","players":{"white":{},"black":{"user":{"name":"Zo\u00eb"}}},"initialFen":"7k/8/6K1/8/8/8/8/R7 w - - 0 1","moves":"a1b1"}
> END
$ same lichess.ndjson; tags lichess.ndjson
1,1,3,"Ann ""}"" Lee","lichess AI level 3","","https://lichess.org/q7ZvsdUF","2017.12.28","0-1"
2,2,0,"","Zoë","","https://lichess.org/AbCdEfGh","2023.11.14","1/2-1/2"
$ wyl scan chess/mate_in_1 lichess.ndjson --format pgn | tee lichess.pgn; same lichess.pgn
[Event "?"]
[Site "https://lichess.org/q7ZvsdUF"]
[Date "2017.12.28"]
[Round "?"]
[White "Ann \"}\" Lee"]
[Black "lichess AI level 3"]
[Result "0-1"]
[id "q7ZvsdUF"]
[rated "true"]
[speed "blitz"]
[perf "blitz"]
[createdAt "1514505150384"]
[status "mate"]
[winner "black"]
[ECO "A00"]
[Opening "Barnes Opening"]
[WhiteElo "2389"]
[TimeControl "300+3"]

1. f3 e5 2. g4 { mate_in_1: black forces mate within 1 ply, starting with Qh4# (played) } 2... Qh4# 0-1

[Event "?"]
[Site "https://lichess.org/AbCdEfGh"]
[Date "2023.11.14"]
[Round "?"]
[White "?"]
[Black "Zoë"]
[Result "1/2-1/2"]
[id "AbCdEfGh"]
[speed "rapid"]
[createdAt "1700000000000"]
[status "draw"]
[SetUp "1"]
[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"]

{ mate_in_1: white forces mate within 1 ply, starting with Ra8# (not played); Rb1 missed it } 1. Rb1 1/2-1/2


$ wyl scan chess/mate_in_1 lichess.ndjson --format json | tail -n 1
{"file":"lichess.ndjson","line":2,"concepts":["mate_in_1"],"position":"7k/8/6K1/8/8/8/8/R7 w - - 0 1","game":2,"ply":0,"next_move":"Rb1","move_number":1,"player":null,"opponent":"Zoë","tags":{"id":"AbCdEfGh","Variant":"fromPosition","speed":"rapid","createdAt":"1700000000000","status":"draw","Black":"Zoë","Site":"https://lichess.org/AbCdEfGh","Date":"2023.11.14","Result":"1/2-1/2"},"proofs":[{"concept":"mate_in_1","claim":"white forces mate within 1 ply","first_move":"Ra8#","played":false,"solution":["Ra8#"],"outcome":"missed","solver":"white","repeats":false}],"repeats":false}
$ wyl scan chess/mate_in_1 lichess.ndjson | cut -d , -f 1
lichess.ndjson:1: game 1 (Ann "}" Lee - lichess AI level 3)
lichess.ndjson:2: game 2 (? - Zoë)
$ wyl scan chess/mate_in_1 lichess.ndjson --format html | grep -c '"White":"Ann'
1

# An array, a wrapper or a map of games, on one line or on many.
$ games=$(paste -sd , lichess.ndjson)
$ for text in "[$games]" "{\"meta\":{\"moves\":2},\"data\":{\"games\":[$games]},\"next\":null}" \
>     "{\"a\":$(head -n 1 lichess.ndjson),\"b\":$(tail -n 1 lichess.ndjson)}"; do
>     printf %s "$text" | same; python3 -m json.tool <<<"$text" | same; python3 -m json.tool --indent 0 <<<"$text" | same
> done

# chess.com has the whole PGN, and the last position as `fen`.
$ cat >month.json <<'END'
> {"games":[{"url":"https://www.chess.com/game/live/1","pgn":"[Event \"Live Chess\"]\n[Result \"0-1\"]\n\n1. f3 {[%clk 0:09:59.9]} 1... e5 2. g4 Qh4# 0-1\n","end_time":1700000000,"fen":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq -","initial_setup":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","rules":"chess","white":{"rating":900,"result":"checkmated","username":"ann"},"black":{"rating":950,"result":"win","username":"bob"}},
> {"url":"https://www.chess.com/game/live/2","fen":"8/8/8/8/8/8/8/8 w - -","rules":"bughouse"},
> {"pgn":"[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"]\n\n1. Rb1 *","rules":"oddschess"}]}
> END
$ same month.json; tags month.json 2>/dev/null
month.json:2: warning: skipped: its Variant is "bughouse"
1,1,3,"ann","bob","Live Chess","https://www.chess.com/game/live/1","2023.11.14","0-1"
3,2,0,"","","","","",""
$ wyl scan chess/mate_in_1 month.json --format pgn 2>/dev/null | grep '^1\. f3'
1. f3 {[%clk 0:09:59.9]} 1... e5 2. g4 { mate_in_1: black forces mate within 1 ply, starting with Qh4# (played) } 2... Qh4# 0-1

# Beside moves, `fen` is the last position if they lead to it, and otherwise the first.
$ printf '{"moves":["f3","e5","g4","Qh4#"],"fen":"%s"}\n{"fen":"%s","moves":"Rb1"}' "$(sed -n 5p expected)" "$(sed -n 6p expected)" | same
$ echo '{"PuzzleId":"a1","FEN":"6k1/5ppp/8/8/8/8/r7/4R1K1 b","Moves":"a2b2 e1e8","Themes":["mate","short"]}' | wyl scan chess/mate_in_1 | cut -d ';' -f 1
(standard input):1: puzzle a1, ply 0: 6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 2 

# A bad object spoils only itself.
$ wyl positions chess -c <<'END'
> {"moves":"e4","variant":"chess960"}
> {"moves":"e4 e4"}
> {"moves":"e4
> {"moves":"e4"
> {"moves":"e4",}
> {"error":"Too many requests"}
> {"error":"Too many requests"}
> curl: (18) transfer closed
> {"moves":""}
> {"moves":"d4"}
> END
(standard input):1: warning: game 1 skipped: its Variant is "chess960", which the domain chess960 reads
(standard input):2: error: game 2, ply 2: illegal move "e4"
(standard input):3: error: bad JSON: premature end of input near '"e4'
(standard input):4: error: bad JSON: '}' expected near end of file
(standard input):5: error: bad JSON: string or '}' expected near '}'
(standard input):6: warning: skipped a JSON object with no pgn, moves or fen; only the first is reported
(standard input):8: error: skipped text that is not JSON; only the first is reported
5
[2]
$ printf %s "{\"games\":[$games" | wyl positions chess -c
(standard input):1: error: the JSON text is truncated: a bracket is not closed
7
[2]

# One line of JSON may be longer than any record.
$ many() { printf '{"games":['; yes "$games," | head -n 15000 | tr -d '\n'; printf '%s]}' "$games"; }
$ many | wc -c; many | wyl positions chess -c -j 3
10380703
105007

# Tables.
$ cat >games.csv <<'END'
> id,created_at,winner,white_id,black_id,moves,initial_fen,Unnamed: 7
> g1,1.50421E+12,black,"Lee, Ann",bob,"1. f3 e5 2. g4 Qh4#",,x
> g2,,draw,=cy,di,"['Rb1']",7k/8/6K1/8/8/8/8/R7 w - - 0 1,y
> END
$ same games.csv; wyl scan chess/mate_in_1 games.csv --format csv | tail -n +2 | cut -d , -f 7-14
"Qh4#","Lee, Ann","bob","","","2017.08.31","0-1"
"Rb1","'=cy","di","","","","1/2-1/2",""
$ wyl scan chess/mate_in_1 games.csv --format pgn | same
$ printf 'n\tpgn\n1\t"[Event ""a""]\n\n1. f3 e5 2. g4 Qh4# 0-1"\n2\t"[FEN ""%s""] Rb1"\n' "$(sed -n 6p expected)" | same
$ { echo FEN; cat expected; } | same
$ { echo Evaluation,FEN; echo '# a comment'; sed 's/^/#+3,/' expected; } | same
$ printf 'moves\ne4 e5\nd4 d5\n' | wyl positions chess -c
6
$ printf 'id,moves\na,41\nb,e4\nc,\nTotal\n' | wyl positions chess -c
(standard input):2: error: game 1: the row has no Moves
(standard input):5: error: game 4: the row has no Moves
3
[2]
$ printf 'FEN,Site,Score\n%s,here,#1\n' "$(sed -n 6p expected)" >one.csv
$ for format in text json pgn; do wyl scan chess/mate_in_1 one.csv --format $format; done
one.csv:2: 7k/8/6K1/8/8/8/8/R7 w - - 0 1 ; white forces mate within 1 ply, starting with Ra8#
{"file":"one.csv","line":2,"concepts":["mate_in_1"],"position":"7k/8/6K1/8/8/8/8/R7 w - - 0 1","tags":{"Site":"here","Score":"#1"},"proofs":[{"concept":"mate_in_1","claim":"white forces mate within 1 ply","first_move":"Ra8#","played":null,"solution":["Ra8#"],"outcome":null,"solver":"white","repeats":false}],"repeats":false}
[Event "one.csv:2"]
[Site "here"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "*"]
[Score "#1"]
[SetUp "1"]
[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"]

{ mate_in_1: white forces mate within 1 ply, starting with Ra8# } *



# Null moves, and what word processors and annotators make of moves.
$ last() { wyl positions "${1:-chess}" | tail -n 1; }
$ echo '1. e4 a6 2. e5 d5 3. Z0 --' | last
rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq - 2 4
$ echo '1. f3 -- 2. a3 e5 3. g4 (3. -- a6) Qh4# 0—1' | wyl scan chess/mate_in_1 --format pgn | grep '^1'
1. f3 -- 2. a3 e5 3. g4 { mate_in_1: black forces mate within 1 ply, starting with Qh4# (played) } (3. -- a6) 3... Qh4# 0-1
$ printf '[Event \x93a\x94]\n[FEN "4k3/8/8/8/8/8/8/R3K3 w Q – 0 1”]\n1. O\x96O\x96O± □ Ke8—e7 N 1−0\n' | last
8/4k3/8/8/8/8/8/2KR4 w - - 2 2
$ printf '[Result "0-0"]\n[FEN "4k3/8/8/8/8/8/8/4K2R w K"]\n1. 0-0 Kd8 0-0\n' | last
3k4/8/8/8/8/8/8/5RK1 w - - 2 2
$ printf '[FEN "4k3/8/8/8/8/8/8/4K2R w K"]\n1. 0-0\n' | last
4k3/8/8/8/8/8/8/5RK1 b - - 1 1
$ echo '1. e4 e5 2. N f3 *' | wyl positions chess -c
(standard input):1: error: game 1, ply 3: bad move "N"
3
[2]
$ echo '[FEN "W:W27:B15,23"] 1. 27 x 18 x 11 1 - 0 [Event "b"] 1. 11 – 15* - 22 -18 *' | wyl positions checkers -c
5

# A game in another language gives no position, since its other letters may be misread too.
$ printf '%s *\n' '1. e4 e5 2. Pf3 Pc6' '1. h4 a6 2. Rh2 Cf6' '1. Кf3' '[FEN "4k3/P7/8/8/8/8/8/4K3 w"] a8=D+' '1. Pe2-e4' | wyl positions chess -c
(standard input):1: error: game 1: the piece letter in "Pf3" is not English; is the game in another language?
(standard input):2: error: game 2: the piece letter in "Cf6" is not English; is the game in another language?
(standard input):3: error: game 3: the piece letter in "Кf3" is not English; is the game in another language?
(standard input):4: error: game 4: the piece letter in "a8=D+" is not English; is the game in another language?
2
[2]

# A FEN beside a PGN with no FEN tag is its start, unless the moves lead to it or cannot follow it.
$ echo '{"fen": "6k1/5ppp/8/8/8/8/4P3/R3K3 w", "pgn": "1. e4 h6 *"}' | last
6k1/5pp1/7p/8/4P3/8/8/R3K3 w - - 0 2
$ printf 'fen,pgn\n%s,1. Nf3 Nf6 2. Nc3\n' 'rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq' | last
rnbqkb1r/pppppppp/5n2/8/8/2N2N2/PPPPPPPP/R1BQKB1R b KQkq - 3 2

# What would be read only in part, or under the wrong names, is an error.
$ echo '{"fen": ["4k3/8/8/8/8/8/8/4K3 w", "4k3/8/8/8/8/8/8/4K3 b"]}' | last
(standard input):1: error: the object has a list of FENs; give each position an object of its own
$ echo '{"fen": "4k3/8/8/8/8/8/8/4K3 w", "moves": [{"san": "Kd1"}]}' | last
(standard input):1: error: the moves of the object are neither text nor a list of strings
$ printf 'white,black,moves\na,b,e4\nWhite,Black,Moves\nc,d,d4\nblack,white,moves\n' | wyl positions chess -c
(standard input):5: error: this header orders the columns differently from the first, by which the rows below are still read
4
[2]

# Glyphs between no-break spaces, and a variation that quotes a game with its result.
$ printf '1. f3\xc2\xa0$2\xc2\xa0e5 (1... e6 2. e4 1-0 {A - B}) 2. g4 Qh4#\n' | wyl scan chess/mate_in_1 --format pgn | grep -o '^1.*g4'
1. f3 $2 e5 (1... e6 2. e4 {1-0} {A - B}) 2. g4
