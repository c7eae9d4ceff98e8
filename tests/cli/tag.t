# wyl tag, with concepts about single positions. played_commands.t has those about played moves.

$ cat > themes.wyl <<'END'
> use chess
> concept mateIn1
>     exists move
>     goal   mate
> concept check
>     holds in_check
> concept promotion
>     exists move(becomes: queen)
> concept never
>     holds own pawn at a1
> END
$ cat > p.csv <<'END'
> PuzzleId,FEN,Moves,Themes
> a1,6k1/5ppp/8/8/8/8/r7/4R1K1 b - - 0 30,a2b2 e1e8,backRankMate mateIn1
> a2,4k3/1P6/8/8/8/8/r7/4K3 w - - 0 9,b7b8q,promotion check
> a3,4k3/1P6/8/8/8/8/r7/4K3 b - - 0 9,a2a1 e1e2 a1h1 b7b8q,
> a4,4k3/8/8/8/8/8/r7/4K3 b - - 0 9,a2b2 e1f1,mateIn10 promotion
> END

# Only the solver's plies count: the check that ends a1 and a2 is the opponent's.
$ wyl tag themes.wyl p.csv
id,themes
a1,mateIn1
a2,promotion
a3,check promotion
a4,
$ wyl tag themes.wyl p.csv --slow | diff - <(wyl tag themes.wyl < p.csv)
$ wyl tag themes.wyl:check --also themes.wyl:promotion p.csv --format json
{"id":"a1","themes":[],"plies":{},"file":"p.csv","line":2}
{"id":"a2","themes":["promotion"],"plies":{"promotion":0},"file":"p.csv","line":3}
{"id":"a3","themes":["check","promotion"],"plies":{"check":0,"promotion":2},"file":"p.csv","line":4}
{"id":"a4","themes":[],"plies":{},"file":"p.csv","line":5}

# promotion is labelled in a2 and a4, and found in a2 and a3. mateIn10 is not mateIn1.
$ wyl tag themes.wyl p.csv --score
concept         rows  precision     recall         F1
mateIn1            1      1.000      1.000      1.000
check              1      0.000      0.000      0.000
promotion          2      0.500      0.500      0.500
never              0          -          -          -
mean               4      0.500      0.500      0.500
$ cut -d , -f 1-3 p.csv | tee unlabelled.csv | wyl tag themes.wyl --score
wyl: error: the input has no Themes column to score against
[2]
$ wyl tag themes.wyl:mateIn1 p.csv unlabelled.csv --score
wyl: warning: records with no Themes column were not scored: 4
concept       rows  precision     recall         F1
mateIn1          1      1.000      1.000      1.000
mean             4      1.000      1.000      1.000
$ printf '[Themes "check"]\n1. e4 f5 2. Qh5+ *\n' | wyl tag themes.wyl:check --score
concept       rows  precision     recall         F1
check            1      1.000      1.000      1.000
mean             1      1.000      1.000      1.000

# In a game both sides' plies count. Games are numbered, and lone positions go by their lines.
$ printf '1. f3 e5 2. g4 Qh4# 0-1\n\n1. e4 -- 2. d4 *\n' | wyl tag themes.wyl --format json
{"id":"1","themes":["mateIn1","check"],"plies":{"mateIn1":3,"check":4},"file":"(standard input)","line":1}
{"id":"2","themes":[],"plies":{},"file":"(standard input)","line":3}
$ printf '# a comment\n4k3/1P6/8/8/8/8/8/4K3 w - -\nstartpos moves e2e4 f7f5 d1h5\n' | wyl tag themes.wyl
id,themes
2,promotion
3,check
$ printf '[FEN "W:W14:B2"]\n1. 14-10 2-7 2. 10x3 *\n\n1. 11-15 *\n' | wyl tag checkers/trap --format json
{"id":"1","themes":["trap"],"plies":{"trap":1},"file":"(standard input)","line":1}
{"id":"2","themes":[],"plies":{},"file":"(standard input)","line":4}
$ echo '{"id":"q7ZvsdUF","moves":"e4 f5 Qh5+"}' | wyl tag themes.wyl
id,themes
q7ZvsdUF,check

# A bad record gets no row, and the others keep their numbers.
$ sed '2s/e1e8/e1e9/; 3s/4k3/4k4/; 4s/a2a1/a2b1/' p.csv | wyl tag themes.wyl 2>&1
id,themes
(standard input):2: error: game 1, ply 1: bad move "e1e9"
(standard input):3: error: game 2: rank 8 has more than 8 squares
(standard input):4: error: game 3: illegal move "a2b1"
a4,
[2]
$ printf '1. e4 e4 *\n\n1. e4 { open\n\n[Event "x"]\n1. e4 f5 2. Qh5+ *\n' | wyl tag themes.wyl 2>&1
id,themes
(standard input):1: error: game 1, ply 2: illegal move "e4"
(standard input):3: error: game 2, ply 1: a comment is not closed
3,check
[2]

# An id stays text.
$ sed 's/^a1/"=a,""1"/; s/^a2/b\x1b[2J/' p.csv | head -n 3 > odd.csv
$ wyl tag themes.wyl odd.csv; wyl tag themes.wyl odd.csv --format json
id,themes
"'=a,""1",mateIn1
"b?[2J",promotion
{"id":"=a,\"1","themes":["mateIn1"],"plies":{"mateIn1":0},"file":"odd.csv","line":2}
{"id":"b\u001B[2J","themes":["promotion"],"plies":{"promotion":0},"file":"odd.csv","line":3}

# The order does not depend on the threads.
$ awk -F , -v OFS=, 'NR == 1; NR > 1 { row[NR] = $0 } END { for (i = 0; i < 40000; i++) { $0 = row[2 + i % 4]; $1 = "p" i; print } }' p.csv > many.csv
$ wyl tag themes.wyl many.csv -j 1 > one; wyl tag themes.wyl many.csv -j 5 | cmp - one; cut -d , -f 1 one | tail -n +2 | cmp - <(seq -f 'p%.0f' 0 39999)
$ cut -d , -f 2 one | sort | uniq -c
  10000 
  10000 check promotion
  10000 mateIn1
  10000 promotion
      1 themes

# A built program tags as wyl does.
$ WYL_CC=tcc wyl build themes.wyl -o tagger; ./tagger tag many.csv | cmp - one
$ ./tagger tag p.csv --only promotion --score
concept         rows  precision     recall         F1
promotion          2      0.500      0.500      0.500
mean               4      0.500      0.500      0.500

$ wyl tag themes.wyl p.csv --format xml
wyl: error: --format must be csv or json, not 'xml'
[2]
$ wyl tag themes.wyl p.csv --score --format json 2>&1 | head -n 1
wyl: error: --score prints a table, and takes no --format
$ wyl tag chess p.csv
wyl: error: 'chess' names no concept; 'wyl --help' lists those that are built in
[2]
$ wyl tag themes.wyl p.csv > /dev/full
wyl: error: cannot write the results: No space left on device
[2]
