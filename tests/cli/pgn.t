# Other programs read what `--format pgn` writes. pgn-extract must have no complaint, and must find
# the same games and the same matches.
$ export PATH=$PATH:/usr/games
$ back() {
>     wyl scan chess/mate_in_1 "$1" --format pgn > out.pgn
>     pgn-extract --quiet -w 100000 out.pgn > back.pgn
>     echo "games: $(grep -c '^\[Event ' out.pgn) $(grep -c '^\[Event ' back.pgn)," \
>          "matches: $(grep -o ' plies\| ply' back.pgn | wc -l) $(wyl scan chess/mate_in_1 -c back.pgn)"
>     grep -v -e '^$' -e '"[?.]*"]$' out.pgn | sed 's/{ \([a-z_1]*\): [^}]*}/{ \1 }/g'
> }

# A game that wyl composes has the seven required tags, in their order, and no local path.
$ echo '7k/8/6K1/8/8/8/8/R7 w - - 3 9' > line.fen; wyl scan chess/mate_in_1 "$PWD/line.fen" --format pgn
[Event "line.fen:1"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "*"]
[SetUp "1"]
[FEN "7k/8/6K1/8/8/8/8/R7 w - - 3 9"]

{ mate_in_1: white forces mate within 1 ply, starting with Ra8# } *


$ printf 'PuzzleId,FEN,Moves\n"a""\\",6k1/5ppp/8/8/8/8/r7/4R1K1 b - - 0 30,a2b2 e1e8\n' > puzzle.csv; back puzzle.csv
games: 1 1, matches: 1 1
[Event "Puzzle a\"\\"]
[Result "1-0"]
[SetUp "1"]
[FEN "6k1/5ppp/8/8/8/8/1r6/4R1K1 w - - 1 31"]
{ mate_in_1 } 31. Re8# 1-0

# What is left open is closed, and what follows a bad move becomes a comment.
$ cat > broken.pgn <<'END'
> [Event "comment"]
> 1. f3 e5 2. g4 { open
>
> [Event "variation"]
> 1. f3 e5 2. g4 (2. e4 {fine} (2. d4
>
> [Event "bad move"]
> 1. f3 e5 2. g4 Qh5 {sic} 3. a3 (3. b3) 0-1
>
> [Event "stray"]
> 1. f3 e5 2. g4 ) a6 } *
>
> [Event "bad variations"]
> (1. d4) 1. f3 () e5 (1... Ke7) (1... e6 2. Ke3 a6) (1... d5 1-0) ({only words}) 2. g4 *
> END
$ back broken.pgn
broken.pgn:2: error: game 1, ply 3: a comment is not closed
broken.pgn:5: error: game 2, ply 3: a variation is not closed
broken.pgn:8: error: game 3, ply 4: illegal move "Qh5"
broken.pgn:11: error: game 4, ply 3: this ) closes no variation
games: 5 5, matches: 5 5
[Event "comment"]
[Result "*"]
1. f3 e5 2. g4 { mate_in_1 } { open} *
[Event "variation"]
[Result "*"]
1. f3 e5 2. g4 { mate_in_1 } {(2. e4 (fine) (2. d4} *
[Event "bad move"]
[Result "0-1"]
1. f3 e5 2. g4 { mate_in_1 } {Qh5 (sic) 3. a3 (3. b3) } 0-1
[Event "stray"]
[Result "*"]
1. f3 e5 2. g4 { mate_in_1 } {) a6 ) } *
[Event "bad variations"]
[Result "*"]
{1. d4} 1. f3 e5 {1... Ke7} (1... e6 {Ke3 a6}) (1... d5 {1-0}) {(only words)} 2. g4 { mate_in_1 } *

# The tag and the end of the moves give the same result, in its standard spelling.
$ for pair in 0-1, 0-1,'*' '*',1-0 1-0,0-1 ,½-½ 1:0,1–0 ,'Qh4#' +/-,; do
>     echo "[Event \"$pair\"] [Result \"${pair%,*}\"] 1. f3 e5 2. g4 ${pair#*,}"; done > results.pgn
$ back results.pgn
games: 8 8, matches: 8 8
[Event "0-1,"]
[Result "0-1"]
1. f3 e5 2. g4 { mate_in_1 } 0-1
[Event "0-1,*"]
[Result "0-1"]
1. f3 e5 2. g4 { mate_in_1 } 0-1
[Event "*,1-0"]
[Result "1-0"]
1. f3 e5 2. g4 { mate_in_1 } 1-0
[Event "1-0,0-1"]
[Result "1-0"]
1. f3 e5 2. g4 { mate_in_1 } {0-1} 1-0
[Event ",½-½"]
[Result "1/2-1/2"]
1. f3 e5 2. g4 { mate_in_1 } 1/2-1/2
[Event "1:0,1–0"]
[Result "1-0"]
1. f3 e5 2. g4 { mate_in_1 } 1-0
[Event ",Qh4#"]
[Result "0-1"]
1. f3 e5 2. g4 { mate_in_1 } 2... Qh4# 0-1
[Event "+/-,"]
[Result "*"]
1. f3 e5 2. g4 { mate_in_1 } {+/-} *

# Tags are escaped, spelled as the standard has them, and given once.
$ cat > tags.pgn <<'END'
> [ECO "A00"]
> [black "Jo "Ace" Li"]
> [White "C:\games\"]
> [My-Tag plain]
> [White "again"]
> [fen "7k/8/6K1/8/8/8/8/R7 w"]
> Ra8
>
> [Event "no FEN"]
> [SetUp "1"]
> 1. f3 e5 2. g4 *
> END
$ back tags.pgn
games: 2 2, matches: 2 2
[White "C:\\games\\"]
[Black "Jo \"Ace\" Li"]
[Result "1-0"]
[ECO "A00"]
[My_Tag "plain"]
[SetUp "1"]
[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"]
{ mate_in_1 } 1. Ra8# 1-0
[Event "no FEN"]
[Result "*"]
1. f3 e5 2. g4 { mate_in_1 } *
$ echo '1.f3 e5 2.g4' > bare.pgn; back bare.pgn
games: 1 1, matches: 1 1
[Result "*"]
1. f3 e5 2. g4 { mate_in_1 } *

# Moves and glyphs get their standard spelling, in variations too. A comment holds no brace.
$ cat > spelling.pgn <<'END'
> 1. e2e4 e7-e5 2. ♘f3 !? Nb8c6 {a {b} $1 3. Bc4 +- Bc5 ; c } d
> % escaped
> 4. 0-0 (4. b2b4!! Bb4 (4... ♝b6 ±) 5. c3 $999) 4… a6 {one
>
> [two]} 5. Ng5 a5 6. d1h5 Nf6??? 7. Qf7 1-0
> END
$ back spelling.pgn
games: 1 1, matches: 1 1
[Result "1-0"]
1. e4 e5 2. Nf3 $5 Nc6 $1 {a (b} 3. Bc4 $18 Bc5 { c ) d} { escaped} 4. O-O (4. b4!! Bxb4 (4... Bb6 $16) 5. c3 {$999}) 4... a6 {one  [two]} 5. Ng5 a5 6. Qh5 Nf6?? { mate_in_1 } 7. Qxf7# 1-0

# Variations may be nested to any depth.
$ { printf '1. f3 '; yes '(1. e4' | head -n 5000; yes ')' | head -n 5000; echo 'e5 2. g4 *'; } > deep.pgn
$ back deep.pgn | head -n 1
games: 1 1, matches: 1 1

# PDN is written in the same way.
$ printf '[Result "0-2"]\n[FEN "W:W14:B2."]\n1. 14x10 (1. 14- 9) 2-7 {open\n\n[FEN "W:W14:B2"] 1. 14-10 2-9 1-1' > games.pdn
$ wyl scan checkers/trap games.pdn --format pgn > out.pdn; cat out.pdn
games.pdn:3: error: game 1, ply 2: a comment is not closed
games.pdn:5: error: game 2, ply 2: illegal move "2-9"
[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "0-2"]
[SetUp "1"]
[FEN "W:W14:B2"]
[GameType "21"]

1... 14-10 { trap: white wins within 2 plies, starting with 2-7 (played) } (1... 14-9) 2. 2-7 {open} 0-2

[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "1-1"]
[SetUp "1"]
[FEN "W:W14:B2"]
[GameType "21"]

1... 14-10 { trap: white wins within 2 plies, starting with 2-7 (not played) } {2-9 } 1-1



$ wyl scan checkers/trap -c out.pdn
2

# However games are damaged, what is written has the same matches, and is read with no complaint.
$ python3 - > damaged.pgn <<'END'
> import random
> random.seed(1)
> moves = "1. e4 e5 2. Bc4 ( 2. d4 d5 ( 2... a6 ) ) Nc6 3. Qh5 Nf6 4. d3 a6 5. a3 1-0".split()
> junk = '{ } ( ) ; \n \n% [ ] " \\ $ $7 !? + e4 Ke9 * 0-1 … \x1b {a} (a3)'.split(" ")
> for game in range(400):
>     words = list(moves)
>     for _ in range(random.randrange(4)):
>         words.insert(random.randrange(len(words) + 1), random.choice(junk))
>     print(f'[Event "{game}"]\n\n' + " ".join(words) + "\n")
> END
$ wyl scan chess/mate_in_1 damaged.pgn --format fen 2>/dev/null > damaged.fen; (($(wc -l < damaged.fen) > 300))
$ wyl scan chess/mate_in_1 damaged.pgn --format pgn 2>/dev/null | pgn-extract --quiet -w 100000 |
>     wyl scan chess/mate_in_1 --format fen | cmp - damaged.fen
