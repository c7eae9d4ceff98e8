$ cat >club.pgn <<END
> [Event "=1+1"]
> [White "Tarn, \"Ivo\""]
> [Black "$(printf 'M\xefra')"]
>
> 1. f3 e5
> 2. g4 Qh4# 0-1
>
> [Event "quiet"]
> 1. d4 d5 *
> END
$ printf '%s\n' '4k3/8/8/8/8/8/8/4K3 w' '7k/8/6K1/8/8/8/8/R7 w - - 3 9' >lines.fen

# Each format. The bytes of a name pass through text, and never break JSON.
$ wyl scan chess/mate_in_1 club.pgn lines.fen | cat -v
club.pgn:6: game 1 (Tarn, "Ivo" - MM-ora), ply 3: rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2 ; black forces mate within 1 ply, starting with Qh4# (played)
lines.fen:2: 7k/8/6K1/8/8/8/8/R7 w - - 3 9 ; white forces mate within 1 ply, starting with Ra8#
$ wyl scan chess/mate_in_1 --format fen <club.pgn
rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2
$ wyl scan chess/mate_in_1 --format json club.pgn - <lines.fen
{"file":"club.pgn","line":6,"concepts":["mate_in_1"],"position":"rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2","game":1,"ply":3,"next_move":"Qh4#","move_number":2,"player":"Mïra","opponent":"Tarn, \"Ivo\"","tags":{"Event":"=1+1","White":"Tarn, \"Ivo\"","Black":"Mïra"},"proofs":[{"concept":"mate_in_1","claim":"black forces mate within 1 ply","first_move":"Qh4#","played":true,"solution":["Qh4#"],"outcome":"played","solver":"black","repeats":false}],"repeats":false}
{"file":"(standard input)","line":2,"concepts":["mate_in_1"],"position":"7k/8/6K1/8/8/8/8/R7 w - - 3 9","proofs":[{"concept":"mate_in_1","claim":"white forces mate within 1 ply","first_move":"Ra8#","played":null,"solution":["Ra8#"],"outcome":null,"solver":"white","repeats":false}],"repeats":false}
$ wyl scan chess/mate_in_1 --format csv club.pgn lines.fen | cat -v
file,line,game,ply,concepts,position,next_move,white,black,event,site,date,result,puzzle,claim,first_move,played
"club.pgn",6,1,3,mate_in_1,"rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2","Qh4#","Tarn, ""Ivo""","MM-ora","'=1+1","","","","","black forces mate within 1 ply","Qh4#","yes"
"lines.fen",2,,,mate_in_1,"7k/8/6K1/8/8/8/8/R7 w - - 3 9","","","","","","","","","white forces mate within 1 ply","Ra8#",""

# Several concepts in one pass.
$ echo '5K1k/8/6P1/8/8/8/8/8 w' >>lines.fen && echo '7k/8/5K2/8/8/8/8/R7 w' >>lines.fen
$ wyl scan chess/mate_in_1 --also chess/mate_within_2 lines.fen
lines.fen:2: mate_in_1 mate_within_2: 7k/8/6K1/8/8/8/8/R7 w - - 3 9 ; white forces mate within 1 ply, starting with Ra8# ; white forces mate within 1 ply, starting with Ra8#
lines.fen:4: mate_within_2: 7k/8/5K2/8/8/8/8/R7 w - - 0 1 ; white forces mate within 3 plies, starting with Kg6
$ wyl scan chess/mate_in_1 --also chess/mate_within_2 --tally lines.fen
mate_in_1	1
mate_within_2	2
$ wyl scan chess/mate_in_1 --also chess/mate_within_2 -c lines.fen
2

# The status is 1 with no match, and 2 after an error, even with matches.
$ echo '1. d4 *' | wyl scan chess/mate_in_1 -c
0
[1]
$ wyl scan chess/mate_in_1 -c missing club.pgn
missing: error: cannot open: No such file or directory
1
[2]
$ wyl scan chess/mate_in_1 -j 0 club.pgn
wyl: error: --jobs must be a whole number from 1 to 256, not '0'
[2]

# Threads change nothing, over many chunks and files.
$ for i in {1..12}; do cat club.pgn club.pgn >twice && mv twice club.pgn; done
$ wyl scan chess/mate_in_1 -j 1 club.pgn lines.fen club.pgn >one && wc -l <one && tail -n 1 one | cut -d '(' -f 1
8193
club.pgn:36861: game 8191 
$ wyl scan chess/mate_in_1 -j 5 club.pgn lines.fen club.pgn | cmp - one

# A full disk and a closed pipe end a scan that would never end.
$ yes '7k/8/6K1/8/8/8/8/R7 w' | wyl scan chess/mate_in_1 >/dev/full
wyl: error: cannot write the results: No space left on device
[2]
$ yes '7k/8/6K1/8/8/8/8/R7 w' | (trap '' PIPE && wyl scan chess/mate_in_1) | head -n 0
wyl: error: cannot write the results: Broken pipe

# A page has a board for each move of a proof.
$ echo '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qh3 *' | wyl scan chess/mate_in_1 --format html | grep -o '"move":"[^"]*"'
"move":"Qxf7#"
