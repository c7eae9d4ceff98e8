# Boards as their `notation diagram` rules describe them, as text and as SVG.
$ board() { wyl show "$@" | sed '/^$/,$d'; }
$ board xiangqi '3k5/4a4/9/9/2b6/2P6/9/9/9/4K4 w'
9  +---+---+---將--+---+---+---+---+
   |   |   |   | \ | / |   |   |   |
8  +---+---+---+---士--+---+---+---+
   |   |   |   | / | \ |   |   |   |
7  +---+---+---+---+---+---+---+---+
   |   |   |   |   |   |   |   |   |
6  +---+---+---+---+---+---+---+---+
   |   |   |   |   |   |   |   |   |
5  +---+---象*-+---+---+---+---+---+
   | ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ |
4  +---+---兵--+---+---+---+---+---+
   |   |   |   |   |   |   |   |   |
3  +---+---+---+---+---+---+---+---+
   |   |   |   |   |   |   |   |   |
2  +---+---+---+---+---+---+---+---+
   |   |   |   | \ | / |   |   |   |
1  +---+---+---+---*---+---+---+---+
   |   |   |   | / | \ |   |   |   |
0  +---+---+---+---帥--*---+---+---+
   a   b   c   d   e   f   g   h   i
$ board shogi '4k4/4+p4/9/9/9/9/9/+R8/8K w G2Pb 1'
white's hand: 角
   9   8   7   6   5   4   3   2   1
   .   .   .   .  v王  .   .   .   .   a
   .   .   .   .  vと  .   .   .   .   b
   .   .   .   .   .   .   .   .   .   c
   .   .   .   .   .   .   .   .   .   d
   .   .   .   .   .   .   .   .   .   e
   .   .   .   .   .   .   .   .   .   f
   .   .   .   .   .   .   .   .   .   g
   龍  .   .   .   .   .   .   .   .   h
   .   .   .   .   .   .   .   .   玉  i
black's hand: 歩2 金
$ board crazyhouse '7k/8/8/8/8/8/8/K7[nnP] w - - 0 1'
black's hand: n2
8  . . . . . . . k
7  * * * * * * * *
6  * * * * * * * *
5  * * * * * * * *
4  * * * * * * * *
3  * * * * * * * *
2  * * * * * * * *
1  K * . . . . . .
   a b c d e f g h
white's hand: P

# A promoted piece is marked, since it is only a pawn to whoever takes it.
$ promoted='7k/8/8/8/8/8/1q~6/Q~Q2K3[] w'
$ board crazyhouse "$promoted" | sed -n 8,10p
2  *  q~**  .  .  .  .  .
1  Q~ Q  *  *  K  *  .  .
   a  b  c  d  e  f  g  h
$ printf 'use crazyhouse\nconcept takes exists move(takes: queen)\n' > takes.wyl
$ wyl explain takes.wyl "$promoted" --svg - | grep -o "href='#promoted' [^/]*"
href='#promoted' x='0.95' y='9'
href='#promoted' x='1.95' y='8'
$ echo "$promoted" | wyl scan takes.wyl --format html | grep -o '"promoted": *[^]]*]' | head -n 1
"promoted":[0,9]

# A game overrides what it inherits.
$ printf 'game dry extends xiangqi\nnotation diagram river = 0\n' > dry.wyl; board dry.wyl | sed -n 9,11p
5  +---*---+---+---+---+---+---*---+
   |   |   |   |   |   |   |   |   |
4  *---*---*---+---*---+---*---*---*

# Letters are used unless every piece has a character.
$ cat > small.wyl <<'END'
> game small board 3 x 3 sides north, south pieces pawn, tower
> action put(to) when empty to then put pawn at to
> notation diagram grid = points, pawn = "<&"
> start "P1t/3/3 n"
> concept any_move exists put(to: a1)
> END
$ board small.wyl
3  P---+---t
   |   |   |
2  +---+---+
   |   |   |
1  +---+---+
   a   b   c

# An SVG file is read back by an XML parser: the texts of its pieces, and where they are used.
$ cat > read.py <<'END'
> import sys, xml.etree.ElementTree as tree
> svg = tree.parse(sys.stdin).getroot()
> pieces = {'#' + g.get('id'): ''.join(g.itertext()) or g[-1].tag.split('}')[1]
>           for g in svg.iter() if g.get('class') == 'piece'}
> for node in svg.iter():
>     kind = node.get('class', '')
>     if node.get('href') in pieces:
>         print(pieces[node.get('href')].strip('\ufe0e'), node.get('x'), node.get('y'), *['turned'][:'transform' in node.attrib])
>     elif kind.startswith(('arrow', 'cross', 'count', 'inscription')):
>         print(kind, node.get('d') or node.text)
> END
$ picture() { printf 'use %s\nconcept c %s\n' "$1" "$2" > c.wyl; wyl explain c.wyl "$3" --svg - | PYTHONUTF8=1 python3 read.py; }
$ wyl explain small.wyl 'P1p/3/1T1 n' --svg - | PYTHONUTF8=1 python3 read.py
T 1.95 2.95
< 0.95 0.95
& 2.95 0.95
$ picture xiangqi 'exists move(to: e2)' '3k5/9/9/9/9/9/9/9/9/4K4 w'
inscription 楚
inscription 河
inscription  
inscription 漢
inscription 界
帥 4.95 9.95
將 3.95 0.95
arrow move M5.06 9.65L5.06 9.31

# A drop's arrow starts at its piece in the hand.
$ picture shogi 'exists drop(piece: gold, to: e8)' '4k4/9/4+P4/9/9/9/9/9/8K b G2p 1'
玉 8.95 10
と 4.95 4
王 4.95 2 turned
金 5.95 11.445
歩 7.95 0.555 turned
count 2
arrow move M6.02 11.13L5.10 3.34

# A chain has an arrow for each hop, also where it ends on its first square, and a cross on each piece that it takes.
$ picture draughts 'exists jump' 'W:W38:B32,22,23,33'
circle 4.95 7.95
circle 3.95 6.95
circle 5.95 6.95
circle 3.95 4.95
circle 5.95 4.95
arrow move M4.82 7.66L3.28 6.13
arrow move M3.11 5.94L4.77 4.28
arrow move M4.96 4.11L6.62 5.77
arrow move M6.79 5.96L5.13 7.62
cross M3.95 6.95m-.3-.3l.6.6m0-.6l-.6.6
cross M5.95 6.95m-.3-.3l.6.6m0-.6l-.6.6
cross M3.95 4.95m-.3-.3l.6.6m0-.6l-.6.6
cross M5.95 4.95m-.3-.3l.6.6m0-.6l-.6.6
$ picture chess 'exists move(takes: pawn)' '7k/8/8/3pP3/8/8/8/K7 w - d6'
♚ 0.95 7.95
♟ 3.95 3.95
♟ 4.95 3.95
♚ 7.95 0.95
arrow move M4.82 3.66L4.28 3.13
cross M3.95 3.95m-.3-.3l.6.6m0-.6l-.6.6
