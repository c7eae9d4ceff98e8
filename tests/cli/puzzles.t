$ cat > p.csv <<'END'
> PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags
> a0001,6k1/5ppp/8/8/8/8/r7/4R1K1 b - - 0 30,a2b2 e1e8,900,80,90,100,backRankMate mateIn1,,
> =1+1,r3k3/1P6/8/8/8/8/8/4K2R w K - 0 9,e1g1 e8e7 b7a8q,,,,,short,https://example.org/1,
> END

# A row is a game that starts after the opponent's move; or, if its moves are odd in number, at its FEN.
$ wyl positions chess p.csv | tee clean
6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 31
4R1k1/5ppp/8/8/8/8/1r6/6K1 b - - 2 31
r3k3/1P6/8/8/8/8/8/4K2R w K - 0 9
r3k3/1P6/8/8/8/8/8/5RK1 b - - 1 9
r7/1P2k3/8/8/8/8/8/5RK1 w - - 2 10
Q7/4k3/8/8/8/8/8/5RK1 b - - 0 10
$ for format in text json csv pgn; do wyl scan chess/mate_in_1 p.csv --format $format; done
p.csv:2: puzzle a0001, ply 0: 6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 31 ; white forces mate within 1 ply, starting with Re8# (played)
{"file":"p.csv","line":2,"concepts":["mate_in_1"],"position":"6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 31","game":1,"ply":0,"next_move":"Re8#","move_number":31,"player":null,"opponent":null,"puzzle":{"id":"a0001","rating":"900","themes":"backRankMate mateIn1","url":""},"proofs":[{"concept":"mate_in_1","claim":"white forces mate within 1 ply","first_move":"Re8#","played":true,"solution":["Re8#"],"outcome":"played","solver":"white","repeats":false}],"repeats":false}
file,line,game,ply,concepts,position,next_move,white,black,event,site,date,result,puzzle,claim,first_move,played
"p.csv",2,1,0,mate_in_1,"6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 31","e1e8","","","","","","","a0001","white forces mate within 1 ply","Re8#","yes"
[Event "Puzzle a0001"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "1-0"]
[Themes "backRankMate mateIn1"]
[SetUp "1"]
[FEN "6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 31"]

{ mate_in_1: white forces mate within 1 ply, starting with Re8# (played) } 31. Re8# 1-0



# The same, as people save it.
$ same() { wyl positions chess | cmp - clean; }
$ tail -n +2 p.csv | same
$ { echo 'My puzzles'; tail -n +2 p.csv; } | same
$ { printf '\xef\xbb\xbf'; sed 's/$/\r/' p.csv; } | same
$ { echo 'Exported 1/2/2027;;'; echo; tr , ';' < p.csv; echo ';;;'; } | same
$ awk -F , -v OFS='\t' '{ print $9, $3, $1, tolower($2) == "fen" ? "fen" : $2 }' p.csv | same
$ sed 's/^/"/; s/,/","/g; s/$/"/; s/short/two\nlines, ""quoted""/' p.csv | gzip | same
$ { head -n 2 p.csv; echo '# joined'; sed 2d p.csv; } | head -c -1 | same

# Rows that hold line ends are cut rightly between threads.
$ sed 's/short/"two\nlines"/' p.csv > many.csv
$ for i in {1..12}; do cat many.csv many.csv > twice; mv twice many.csv; done
$ wyl positions chess -c -j 4 many.csv; wyl scan chess/mate_in_1 -j 4 many.csv | tail -n 1 | cut -d , -f 1
24576
many.csv:16382: puzzle a0001

# A bad row spoils only itself.
$ { cat p.csv; sed -n '2{s/a2b2/a2b3/p; s/a2b3 e1e8/a2b2 e1e9/p; s/a2b2 e1e9//p}' p.csv; sed -n '2{s/back/"back/p}' p.csv
>   sed -n '3s/short/"short"/p' p.csv; echo Total,2; } | wyl positions chess -c
(standard input):4: error: game 3: illegal move "a2b3"
(standard input):5: error: game 4, ply 1: bad move "e1e9"
(standard input):6: error: game 5: the row has no Moves
(standard input):7: error: game 6: a quote is not closed
(standard input):9: error: game 8: the row has no Moves
11
[2]

# With no Moves, a row is a position.
$ cut -d , -f 1,2 p.csv | wyl positions chess
6k1/5ppp/8/8/8/8/r7/4R1K1 b - - 0 30
r3k3/1P6/8/8/8/8/8/4K2R w K - 0 9

# An id stays text.
$ sed 's/a0001/"=a""\n1"/' p.csv > odd.csv; for format in text csv; do wyl scan chess/mate_in_1 odd.csv --format $format | tail -n 2; done
odd.csv:2: puzzle =a" 1, ply 0: 6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 31 ; white forces mate within 1 ply, starting with Re8# (played)
"odd.csv",2,1,0,mate_in_1,"6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 31","e1e8","","","","","","","'=a""
1","white forces mate within 1 ply","Re8#","yes"
$ wyl scan chess/mate_in_1 odd.csv --format pgn | head -n 1
[Event "Puzzle =a\" 1"]
