# --game runs a concept in a game that extends its own. There `move`, the only action of chess, also
# stands for a drop.
$ smothered='6rk/6pp/8/8/8/8/8/K7[N] w'
$ wyl test chess/mate_in_1 --game crazyhouse --also crazyhouse/magnet "$smothered" '6rk/6pp/8/8/8/8/8/K7[B] w'
true	false
false	false
$ wyl test chess/mate_in_1 --game kingofthehill '7k/8/8/8/8/3K4/8/8 w'; wyl test chess/mate_in_1 '7k/8/8/8/8/3K4/8/8 w'
true
false
$ wyl tag chess/themes:mateIn1 --game crazyhouse <<END
> FEN,Moves
> $smothered,N@f7
> END
id,themes
1,mateIn1

# The themes know Chess960's castling, and take a drop for a move that captures nothing.
$ wyl test chess/themes:castling --game chess960 '4k3/8/8/8/8/8/8/RK5R w KQ moves '{O-O,O-O-O,Kc1}
true
true
false
$ wyl test chess/themes:quietMove --game crazyhouse '7k/8/8/8/8/8/8/K7[R] w moves '{'R@g1 Kh7 Rg2','R@h1+ Kg7 Rh2'}
true
false

# Antichess removes the flag `castling` and has a query `can_capture`; the themes have their own.
$ wyl test chess/themes:castling --game antichess 'startpos moves e3'
false

# A concept's examples are positions of its own game, so they are not replayed in another.
$ wyl check chess/knight_fork --game horde

# A file is of the game of its first `use`.
$ printf 'use crazyhouse\nuse chess/mate_in_1\nconcept by_knight holds mate_in_1 holds own knight in hand\n' > mine.wyl
$ wyl test mine.wyl "$smothered"
true
$ printf 'use chess/mate_in_1\nuse crazyhouse\n' > reversed.wyl; wyl check reversed.wyl
reversed.wyl:2:5: error: this is of the game in 'crazyhouse', but the file is of that in 'chess'
    2 | use crazyhouse
      |     ^~~~~~~~~~
hint: make this the file's first 'use'
[2]

# A lesson may use the concepts and terms of a game that its own extends, but may not add to their file.
$ wyl learn crazyhouse forks -e 'q3k3/8/8/8/8/8/8/4K3[N] w' --use chess/knight_fork -o forks.wyl 2> said; wyl check forks.wyl
$ printf '%s\n' 'q3k3/8/8/8/8/8/8/4K3[N] w' yes | wyl teach crazyhouse taught --use chess/knight_fork > said 2>&1
$ grep -hE '^use|exists|goal' forks.wyl taught.wyl
use crazyhouse
use chess/knight_fork
    exists drop(piece: knight)
    goal   knight_fork
use crazyhouse
use chess/knight_fork
    exists drop(piece: knight)
    goal   knight_fork
$ printf '%s\n' FEN,Moves,Themes 6rk/6pp/8/8/8/8/8/{K7,1K6,2K5,3K4,4K3}'[N] w,N@'{f7\,smother,{a,b,c,d}4\,} > rows.csv
$ wyl learn crazyhouse smother rows.csv --theme smother --use chess/theme_terms -o smother.wyl 2> said; grep ^use smother.wyl
use crazyhouse
use chess/theme_terms
$ wyl test smother.wyl "$smothered moves "{N@f7,N@a2}
true
false
$ printf 'use chess\n' > of_chess.wyl; wyl learn crazyhouse c -e "$smothered" -o of_chess.wyl
wyl: error: 'crazyhouse' and 'of_chess.wyl' are of different games
[2]
$ wyl learn chess c -e startpos --use crazyhouse/magnet
wyl: error: 'chess' and 'crazyhouse/magnet' are of different games
[2]

$ wyl test chess/fork --game checkers startpos
wyl: error: 'chess/fork' is of chess, which checkers does not extend
[2]
$ wyl test crazyhouse/magnet --game chess startpos
wyl: error: 'crazyhouse/magnet' is of crazyhouse, which chess does not extend
[2]
$ wyl test chess/fork --game chess/skewer startpos
wyl: error: 'chess/skewer' is not a game
[2]
$ wyl test chess/fork --also crazyhouse/magnet startpos
wyl: error: 'chess/fork' and 'crazyhouse/magnet' are of different games
hint: --game runs a concept in a game that extends its own
[2]
