# Concepts about played moves, in each command that takes a record.

$ cat > motifs.wyl <<'END'
> use chess
> concept greek_gift
>     played move(piece: bishop, to: h7, takes: pawn)
>     played move(piece: king, to: h7)
>     played move(piece: knight, to: sq)
>     holds  gives_check(sq)
>     holds  gain(3) < 0
> concept recapture
>     back 1
>     played move(to: sq, takes: pawn)
>     played move(to: sq)
> concept mates_later
>     holds  posed
>     played any
>     later
>     holds  ended
>     goal   mate
> END
$ french='e4 e6 d4 d5 e5 Bb4+ c3 Be7 Bd3 Nh6 Nf3 O-O h4 Ng4 Bxh7+ Kxh7 Ng5+ Kg8 Qxg4'
$ printf '[White "A"]\n\n1. %s *\n\n[White "B"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n' "$french" > games.pgn
$ gift='rnbq1rk1/ppp1bppp/4p3/3pP3/3P2nP/2PB1N2/PP3PP1/RNBQK2R w KQ - 1 8'

# test answers for the position before the moves, however they are written.
$ wyl test motifs.wyl "$gift moves d3h7 g8h7 f3g5" "$gift moves 8. Bxh7+ Kxh7 9. Ng5+" "$gift moves Bxh7+ Kh8" "$gift" 'startpos moves f3 e5 g4 Qh4#'
true	false	false
true	false	false
false	false	false
false	false	false
false	false	true
$ printf '%s\n' "position fen $gift moves d3h7 g8h7 f3g5" 'startpos moves e2e4 e7e4' "$gift" 'position startpos' 'startpos moves e4 * e5' > lines
$ wyl test motifs.wyl:greek_gift < lines 2> errors | tee fast; cat errors
true
error
false
false
error
(standard input):2: error: game 2, ply 2: illegal move "e7e4"
(standard input):5: error: game 4, ply 1: text follows the result
$ wyl test motifs.wyl:greek_gift --slow < lines 2> errors | diff - fast
$ wyl test motifs.wyl:greek_gift "$gift moves Bxh7+ Kf8"
wyl: error: position 'rnbq1rk1/ppp1bppp/4p3/3pP3/3P2nP/2PB1N2/PP3PP1/RNBQK2R w KQ - 1 8 moves Bxh7+ Kf8': ply 2: illegal move "Kf8"
error
[2]

# A comment may follow the moves, and the word is no keyword in a comment, a label or EPD.
$ for rest in 'moves Bxh7+ Kxh7 Ng5+ # why?' 'moves Bxh7+ Kxh7 Ng5+ ; why?' '# white moves first' '[3 moves left]' '| 3 moves' 'c0 "two moves on";'; do
>     echo "$gift $rest"
> done | wyl test motifs.wyl:greek_gift | xargs
true true false false false false

$ wyl tag motifs.wyl games.pgn --format json
{"id":"1","themes":["greek_gift","recapture"],"plies":{"greek_gift":14,"recapture":15},"file":"games.pgn","line":1}
{"id":"2","themes":["mates_later"],"plies":{"mates_later":0},"file":"games.pgn","line":5}
$ wyl tag motifs.wyl games.pgn --slow
id,themes
1,greek_gift recapture
2,mates_later

# In a puzzle, `back` sees the opponent's opening move, and `played` starts after it.
$ printf 'a,%s,d3h7 g8h7\nb,%s,d3h7 g8h7 f3g5\n' "$gift" "$gift" | wyl tag motifs.wyl
id,themes
a,recapture
b,greek_gift

# scan asks at each ply, beside concepts about single positions.
$ wyl scan motifs.wyl --also chess/mate_in_1 games.pgn
games.pgn:3: game 1 (A - ?), ply 14: greek_gift: rnbq1rk1/ppp1bppp/4p3/3pP3/3P2nP/2PB1N2/PP3PP1/RNBQK2R w KQ - 1 8 ; Bxh7+ (played)
games.pgn:3: game 1 (A - ?), ply 15: recapture: rnbq1rk1/ppp1bppB/4p3/3pP3/3P2nP/2P2N2/PP3PP1/RNBQK2R b KQ - 0 8 ; Kxh7 (played)
games.pgn:5: game 2 (B - ?), ply 0: mates_later: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 ; f3 (played)
games.pgn:7: game 2 (B - ?), ply 3: mate_in_1: rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2 ; black forces mate within 1 ply, starting with Qh4# (played)
$ wyl scan motifs.wyl games.pgn --tally
greek_gift	1
recapture	1
mates_later	1
$ for format in fen json csv pgn; do wyl scan motifs.wyl:greek_gift games.pgn --format $format; done
rnbq1rk1/ppp1bppp/4p3/3pP3/3P2nP/2PB1N2/PP3PP1/RNBQK2R w KQ - 1 8
{"file":"games.pgn","line":3,"concepts":["greek_gift"],"position":"rnbq1rk1/ppp1bppp/4p3/3pP3/3P2nP/2PB1N2/PP3PP1/RNBQK2R w KQ - 1 8","game":1,"ply":14,"next_move":"Bxh7+","move_number":8,"player":"A","opponent":null,"tags":{"White":"A"},"proofs":[{"concept":"greek_gift","claim":null,"first_move":"Bxh7+","played":true,"solution":["Bxh7+","Kxh7","Ng5+"],"outcome":"played","solver":"white","repeats":false}],"repeats":false}
file,line,game,ply,concepts,position,next_move,white,black,event,site,date,result,puzzle,claim,first_move,played
"games.pgn",3,1,14,greek_gift,"rnbq1rk1/ppp1bppp/4p3/3pP3/3P2nP/2PB1N2/PP3PP1/RNBQK2R w KQ - 1 8","Bxh7+","A","","","","","","","","Bxh7+","yes"
[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A"]
[Black "?"]
[Result "*"]

1. e4 e6 2. d4 d5 3. e5 Bb4+ 4. c3 Be7 5. Bd3 Nh6 6. Nf3 O-O 7. h4 Ng4 { greek_gift: Bxh7+ (played) } 8. Bxh7+ Kxh7 9. Ng5+ Kg8 10. Qxg4 *

$ wyl scan motifs.wyl games.pgn --format html | grep -o '"concept":"[a-z_]*"\|"move":"[^"]*"' | xargs
concept:greek_gift move:Bxh7+ move:Kxh7 move:Ng5+ concept:recapture move:Kxh7 concept:mates_later move:f3 move:e5 move:g4 move:Qh4#

# A game longer than a block of positions, which ends at its bad move.
$ echo "1. $(printf 'Nf3 Nf6 Ng1 Ng8 %.0s' {1..40}) $french Ke9 *" > long.pgn
$ wyl scan motifs.wyl long.pgn 2>&1 | cut -d : -f 1-4 | cut -c -60
long.pgn:1: game 1, ply 174: greek_gift
long.pgn:1: game 1, ply 175: recapture
long.pgn:1: error: game 1, ply 180

$ wyl explain motifs.wyl:greek_gift "$gift moves Bxh7+ Kxh7 Ng5+" --board
greek_gift is true
  played Bxh7+
  played Kxh7
  played Ng5+  [sq = g5]
  holds  gives_check(sq)
  holds  gain(3) < 0, as it is -2

8  r n b q . r k .
7  p p p . b p p p1
6  . . . . p . . .
5  . . . p P . 3 .
4  . . . P . . n P
3  . . P B . N . .
2  P P . . . P P .
1  R N B Q K . . R
   a b c d e f g h
White to move: (1) Bxh7+ (2) Kxh7 (3) Ng5+

This is greek_gift.
White played Bxh7+, which takes the pawn on h7. Black played Kxh7, which takes
the bishop on h7. White played Ng5+. The knight on g5 attacks the king on h7.
White has lost 2 in material over the last 3 plies.
$ wyl explain motifs.wyl:greek_gift "$gift moves Bxh7+ Kh8"
greek_gift is false
  played Bxh7+
  fails  played move(piece: king, to: h7)  (motifs.wyl:4)
         black played Kh8, which does not fit

This is not greek_gift.
White played Bxh7+, which takes the pawn on h7. But black played Kh8, which does
not fit.
$ wyl explain motifs.wyl "$gift moves Bxh7+" --brief
This is not greek_gift.
White played Bxh7+, which takes the pawn on h7. But no further move was played.

This is not recapture.
But the record does not go back 1 ply.

This is not mates_later.
This is the starting position. White played Bxh7+, which takes the pawn on h7.
The record ends here. Black is not mated.
$ wyl explain motifs.wyl:mates_later 'startpos moves f3 e5 g4 Qh4#'
mates_later is true
  holds  posed
  played f3
  later  skips e5 g4 Qh4#
  holds  ended
  goal   mate

This is mates_later.
This is the starting position. White played f3. Play went on with e5 g4 Qh4#.
The record ends here. White is mated.
$ wyl explain motifs.wyl:mates_later 'startpos moves f3 -- g4'
mates_later is false
  holds  posed
  played f3
  later  3 ways fit, and none works; this gets furthest:
    later  skips -- g4
      holds  ended
      fails  goal mate  (motifs.wyl:17)
             the side to move is not in that goal

This is not mates_later.
This is the starting position. White played f3. Play went on with -- g4. The
record ends here. Black is not mated.

# A concept that looks back is explained at a later ply.
$ wyl explain motifs.wyl:recapture "$gift moves Bxh7+ Kxh7"
recapture is false
  fails  back 1  (motifs.wyl:9)
         the record does not go back 1 ply

This is not recapture.
But the record does not go back 1 ply.
It is true at ply 1, which --ply 1 explains.
$ wyl explain motifs.wyl:recapture "$gift moves Bxh7+ Kxh7" --ply 1 --board | tee at_ply
recapture is true
  back   1
  played Bxh7+  [sq = h7]
  played Kxh7

8  r n b q . r k .
7  p p p . b p p B1
6  . . . . p . . .
5  . . . p P . . .
4  . . . P . . n P
3  . . P . . N . .
2  P P . . . P P .
1  R N B Q K . . R
   a b c d e f g h
Black to move: (1) Kxh7

This is recapture.
The line starts 1 ply earlier. White played Bxh7+, which takes the pawn on h7.
Black played Kxh7, which takes the bishop on h7.
$ wyl explain motifs.wyl:recapture "$gift moves Bxh7+ Kxh7" --puzzle --board | diff - at_ply
$ wyl explain motifs.wyl:recapture "$gift moves Bxh7+ Kxh7" --ply 3
wyl: error: --ply must be a whole number from 0 to 2, not '3'
[2]

$ wyl verify motifs.wyl games.pgn 2>&1 | tail -n 3
greek_gift: 1 true, 24 false, 0 unknown; 0 differ
recapture: 1 true, 24 false, 0 unknown; 0 differ
mates_later: 1 true, 24 false, 0 unknown; 0 differ

$ WYL_CC=tcc wyl build motifs.wyl -o motifs
$ ./motifs test --only greek_gift < lines 2> errors | diff - fast
$ ./motifs scan games.pgn --tally | diff - <(wyl scan motifs.wyl games.pgn --tally)
$ ./motifs tag games.pgn | diff - <(wyl tag motifs.wyl games.pgn)

# Checkers: a man is given up, and two are taken.
$ cat > shot.wyl <<'END'
> use checkers
> concept shot
>     played step
>     played jump(to: sq)
>     holds  own at from, from -_-> sq
>     played jump(from: from, over: sq)
>     holds  gain(3) >= 1
> END
$ shot='B:W10,K19,25:B20,23,26'
$ wyl test shot.wyl "$shot moves 26-31 19x26 31x29" "$shot moves 26-31 19x26"
true
false
$ wyl explain shot.wyl "$shot moves 26-31 19x26 31x22x29"
shot is true
  played 26-31
  played 19x26  [sq = 26]
  holds  own at from, from -_-> sq  [from = 31]
  played 31x29
  holds  gain(3) >= 1, as it is 4

This is shot.
Black played 26-31, which makes a new king. White played 19x26, which takes the
man on 23. The king on 31 is next to the king on 26. Black played 31x29, which
takes the king on 26 and the man on 25. Black has gained 4 in material over the
last 3 plies.
$ printf '[FEN "%s"]\n1. 26-31 19x26 2. 31x29 *\n\n1. 11-15 22-18 2. 15x22 25x18 *\n' "$shot" > games.pdn
$ wyl tag shot.wyl games.pdn; wyl scan shot.wyl games.pdn; wyl verify shot.wyl games.pdn 2>&1 | tail -n 1
id,themes
1,shot
2,
games.pdn:1: game 1, ply 0: B:W10,K19,25:B20,23,26 ; 26-31 (played)
shot: 1 true, 8 false, 0 unknown; 0 differ
