# Rules, concepts, examples and near misses mean the same however they were saved.

$ cp "$ROOT"/domains/checkers/{trap.wyl,trap.fen} . && cp "$ROOT/domains/checkers/checkers.wyl" rules.wyl
$ printf 'B:WK9:BK1\nB:WK9:BK5\n' > not.fen
$ results() {
>     wyl perft $1/rules.wyl 4 && wyl test $1/trap.wyl B:W10:BK2 B:WK9:BK1 &&
>         wyl learn checkers trap $1/trap.fen --not $1/not.fen 2> /dev/null
> }
$ results . > clean; head -n 3 clean; grep -c -e '^    example' -e '^    near_miss' clean
1469
true
false
4
$ saved() {
>     mkdir -p again && for file in rules.wyl trap.wyl trap.fen not.fen; do "$@" < $file > again/$file; done
>     results again | cmp - clean
> }
$ saved sed -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r/'
$ saved tr '\n' '\r'
$ saved sed -e 's/^ */\t/' -e 's/$/ \t/' -e G
$ saved sed -e '1i# Caf\xe9 R\xc3\xa9ti' -e 's/$/ # na\xc3\xafve/'
$ saved head -c -1

# A lesson extends a file from Windows, and keeps all that was in it.
$ sed -e '1s/^/\xef\xbb\xbf# Caf\xe9\r\n/' -e 's/$/\r/' trap.wyl > windows.wyl
$ wyl learn checkers trap -e B:W23:B15 -o windows.wyl 2> /dev/null; grep -ac -e example -e Caf windows.wyl; wyl check windows.wyl
4

$ for file in trap.wyl trap.fen; do iconv -t UTF-16 $file > wide.${file#*.}; done
$ wyl check wide.wyl 2>&1 | head -n 1; wyl positions checkers wide.fen
wide.wyl:1:1: error: this file is in UTF-16
B:W10:BK2
W:W15:BK7

$ for material in KvK kvk ' K v K' $'KvK\r'; do wyl generate trap.wyl -c --material "$material"; done | uniq -c
      4 28

# The bytes of a name pass through text and PGN untouched, and JSON and HTML stay valid UTF-8.
$ printf '[White "R\xe9ti </script>"]\n[Black "Ni\xc3\xb1o \\"x\\""]\n\n1. f3 e5 2. g4 *\n' > names.pgn
$ for format in text pgn; do wyl scan chess/mate_in_1 names.pgn --format $format | grep -aoe $'R\xe9ti' -e Niño | wc -l; done
2
2
$ wyl scan chess/mate_in_1 names.pgn --format json |
>     python3 -c 'import json, sys; print(ascii(json.loads(sys.stdin.buffer.read())["tags"]))'
{'White': 'R\xe9ti </script>', 'Black': 'Ni\xf1o "x"'}
$ wyl scan chess/mate_in_1 names.pgn --format html | iconv -f UTF-8 -t UTF-8 | grep -o 'Réti.\{15\}' | uniq
Réti \u003c/script>
