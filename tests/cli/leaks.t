# No control code of a user's reaches the terminal: C0, DEL, or C1 as UTF-8 or as a byte.
$ odd=$(printf '\033[31m\a\177\302\233\233'); printf '[White "%s"]\n[Black "\302\233Đ"]\n1. f3 {%s} e5 2. g4 *\n' "$odd" "$odd" > "$odd.pgn"
$ printf 'PuzzleId,FEN,Moves,Themes\n%s,6k1/5ppp/8/8/8/8/r7/4R1K1 b,a2b2 e1e8,%s\n' "$odd" "$odd" > "$odd.csv"
$ echo '7k/8/6K1/8/8/8/8/R7 w' > "$odd.fen"
$ for format in text csv json pgn; do wyl scan chess/mate_in_1 "$odd".* --format $format | grep '31m\|Đ'; done | cat -v
?[31m????.csv:2: puzzle [31m????, ply 0: 6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 2 ; white forces mate within 1 ply, starting with Re8# (played)
?[31m????.fen:1: 7k/8/6K1/8/8/8/8/R7 w - - 0 1 ; white forces mate within 1 ply, starting with Ra8#
?[31m????.pgn:3: game 1 (?[31m???? - ?M-DM-^P), ply 3: rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2 ; black forces mate within 1 ply, starting with Qh4# (not played)
"?[31m????.csv",2,1,0,mate_in_1,"6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 2","e1e8","","","","","","","[31m????","white forces mate within 1 ply","Re8#","yes"
"?[31m????.fen",1,,,mate_in_1,"7k/8/6K1/8/8/8/8/R7 w - - 0 1","","","","","","","","","white forces mate within 1 ply","Ra8#",""
"?[31m????.pgn",3,1,3,mate_in_1,"rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2","","?[31m????","?M-DM-^P","","","","","","black forces mate within 1 ply","Qh4#","no"
{"file":"\u001B[31m\u0007\u007fM-CM-^B\u009b\u009b.csv","line":2,"concepts":["mate_in_1"],"position":"6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 2","game":1,"ply":0,"next_move":"Re8#","move_number":2,"player":null,"opponent":null,"puzzle":{"id":"[31m\u0007\u007fM-CM-^B\u009b\u009b","rating":"","themes":"\u001B[31m\u0007\u007fM-CM-^B\u009b\u009b","url":""},"proofs":[{"concept":"mate_in_1","claim":"white forces mate within 1 ply","first_move":"Re8#","played":true,"solution":["Re8#"],"outcome":"played","solver":"white","repeats":false}],"repeats":false}
{"file":"\u001B[31m\u0007\u007fM-CM-^B\u009b\u009b.fen","line":1,"concepts":["mate_in_1"],"position":"7k/8/6K1/8/8/8/8/R7 w - - 0 1","proofs":[{"concept":"mate_in_1","claim":"white forces mate within 1 ply","first_move":"Ra8#","played":null,"solution":["Ra8#"],"outcome":null,"solver":"white","repeats":false}],"repeats":false}
{"file":"\u001B[31m\u0007\u007fM-CM-^B\u009b\u009b.pgn","line":3,"concepts":["mate_in_1"],"position":"rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2","game":1,"ply":3,"next_move":null,"move_number":2,"player":"\u009bM-DM-^P","opponent":"\u001B[31m\u0007\u007fM-CM-^B\u009b\u009b","tags":{"White":"\u001B[31m\u0007\u007fM-CM-^B\u009b\u009b","Black":"\u009bM-DM-^P"},"proofs":[{"concept":"mate_in_1","claim":"black forces mate within 1 ply","first_move":"Qh4#","played":false,"solution":["Qh4#"],"outcome":null,"solver":"black","repeats":false}],"repeats":false}
[Event "Puzzle [31m????"]
[Themes "?[31m????"]
[Event "?[31m????.fen:1"]
[White "?[31m????"]
[Black "?M-DM-^P"]
1. f3 {?[31m????} 1... e5 2. g4 { mate_in_1: black forces mate within 1 ply, starting with Qh4# (not played) } *
$ wyl scan chess/mate_in_1 "$odd".* --format html | grep -c -P '[\x00-\x09\x0b-\x1f\x7f]|\xc2[\x80-\x9f]'
0
[1]
$ wyl "$odd"; wyl test chess/mate_in_1 "$odd" 2>&1 | cut -d : -f 1-3
wyl: error: unknown command '?[31m????'; 'wyl --help' lists them
wyl: error: position '?[31m????'
error
$ printf 'use chess\nconcept a @ # %s\n' "$odd" > "$odd.wyl"; printf 'use "%s.none"\n' "$odd" > user.wyl
$ for file in "$odd.wyl" user.wyl; do wyl check "$file"; done 2>&1 | cat -v
?[31m????.wyl:2:11: error: this sign is not part of the language
    2 | concept a @ # ?[31m????
      |           ^
user.wyl:1:5: error: cannot read '?[31m????.none': No such file or directory
    1 | use "?[31m????.none"
      |     ^~~~~~~~~~~~~~~
$ printf '[Variant "%s"]\n1. e4 *\n\n[Event "?"]\n1. x\302\233\233 *\n' "$odd" > "$odd.bad"
$ wyl positions chess "$odd.bad" "$odd.none" 2>&1 > /dev/null | cat -v
?[31m????.bad:1: warning: game 1 skipped: its Variant is "?[31m????"
?[31m????.bad:5: error: game 2, ply 1: bad move "x??"
?[31m????.none: error: cannot open: No such file or directory

# Files that people pass on do not say where their sources were.
$ mkdir private; cp "$ROOT"/domains/chess/{chess.wyl,mate_in_1.wyl,knight_fork.fen} private; cp "$odd.fen" private/line.fen
$ here=$PWD/private; export TMPDIR=$here
$ wyl scan "$here/mate_in_1.wyl" "$here/line.fen" --format html > page.html; grep -o '"file":"[^"]*"' page.html
"file":"line.fen"
$ wyl scan "$here/mate_in_1.wyl" "$here/line.fen" --format pgn > games.pgn
$ wyl explain "$here/mate_in_1.wyl" "$(cat private/line.fen)" --svg - > picture.svg
$ wyl compile "$here/mate_in_1.wyl" -o "$PWD/header.h"
$ wyl learn chess fork "$here/knight_fork.fen" -o "$PWD/fork.wyl" 2>/dev/null
$ wyl build "$here/mate_in_1.wyl" -o "$PWD/by_tcc"
$ WYL_CC=gcc wyl build "$here/mate_in_1.wyl" -o "$PWD/by_gcc"
$ grep -l -F -e "$PWD" -e "$ROOT" page.html games.pgn picture.svg header.h fork.wyl by_tcc by_gcc
[1]
