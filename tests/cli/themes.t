# chess/themes on composed puzzles, each named for a theme that it must get.
# tests/data/theme_library.sh compares every theme with Lichess's labels.

$ cat > p.csv <<'END'
> PuzzleId,FEN,Moves
> fork,r3k3/7p/8/3N4/8/8/8/4K3 b - - 0 1,h7h6 d5c7 e8d7 c7a8
> skewer,4q3/7p/8/4k3/8/8/8/R5K1 b - - 0 1,h7h6 a1e1 e5d5 e1e8
> discoveredAttack,4k3/1q5p/8/8/4N3/8/8/4R1K1 b - - 0 1,h7h6 e4c5 e8f8 c5b7
> doubleCheck,4k3/1q5p/8/8/4N3/8/8/4R1K1 b - - 0 1,h7h6 e4d6 e8f8 d6b7
> hangingPiece,4k3/8/8/2b5/8/8/8/3R3K b - - 0 1,c5d4 d1d4
> backRankMate,6k1/5ppp/8/8/8/8/r7/4R1K1 b - - 0 1,a2b2 e1e8
> smotheredMate,6rk/p5pp/8/6N1/8/8/8/6K1 b - - 0 1,a7a6 g5f7
> anastasiaMate,8/p3N1pk/8/8/8/4R3/8/6K1 b - - 0 1,a7a6 e3h3
> arabianMate,7k/1R6/p4N2/8/8/8/8/6K1 b - - 0 1,a6a5 b7h7
> bodenMate,2kr4/3n3p/8/8/5B2/8/8/5BK1 b - - 0 1,h7h6 f1a6
> underPromotion,8/2q1P1k1/7p/8/8/8/8/6K1 b - - 0 1,h6h5 e7e8n g7g6 e8c7
> enPassant,4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1,d7d5 e5d6
> castling,3k4/7p/8/8/8/8/1r6/R3K3 b Q - 0 1,h7h6 e1c1 d8e7 c1b2
> END
$ wyl tag chess/themes p.csv | tee tags
id,themes
fork,fork short
skewer,skewer queenRookEndgame short
discoveredAttack,discoveredAttack short
doubleCheck,fork doubleCheck short
hangingPiece,hangingPiece oneMove
backRankMate,mate mateIn1 backRankMate rookEndgame oneMove
smotheredMate,mate mateIn1 smotheredMate oneMove
anastasiaMate,mate mateIn1 anastasiaMate oneMove
arabianMate,mate mateIn1 arabianMate oneMove
bodenMate,mate mateIn1 bodenMate oneMove
underPromotion,fork advancedPawn promotion underPromotion short
enPassant,enPassant pawnEndgame oneMove
castling,discoveredAttack castling rookEndgame short
$ awk -F , 'NR > 1 && !index(" " $2 " ", " " $1 " ")' tags
$ wyl tag chess/themes p.csv --slow | cmp - tags

# The manual lists every theme.
$ sed -n 's/^concept //p' "$ROOT/domains/chess/themes.wyl" | sort > themes
$ sed -n 's/^| `\([a-zA-Z0-9]*\)` |.*/\1/p' "$ROOT/docs/reference/themes.md" | sort | diff - themes
