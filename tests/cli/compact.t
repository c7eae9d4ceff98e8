# `wyl compact`: descriptions that load, and mean the same inside their scope.

$ same() { wyl generate "$1" "${@:3}" | sort > wanted; wyl generate "$2" "${@:3}" | sort | cmp - wanted && wc -l < wanted; }
$ wyl compact checkers/trap --pieces 2 -o trap.wyl; head -n 25 trap.wyl
# This means the same as trap inside --pieces 2.
use checkers

region east_side = 13, 21
set any_piece = man, king
region south_side = 4, 3, 2
region west_side = 4, 12, 20
region east_side_2 = east_side, 5
region north_side = 31, 30, 29
region south_area = east_side_2, west_side, 3, 2, 7, 6, 11, 10, 15, 14, 19, 18, 23, 22
query north_east_2_squares(a, b)
    when a -north_east-> via1 -north_east-> b
query south_west_2_squares(a, b)
    when a -south_west-> via1 -south_west-> b
query west_2_squares(a, b)
    when a -north_west-> via1 -south_west-> b
      or a -south_west-> via1 -north_west-> b
query north_2_squares(a, b)
    when a -north_east-> via1 -north_west-> b
      or a -north_west-> via1 -north_east-> b
query east_2_squares(a, b)
    when a -north_east-> via1 -south_east-> b
      or a -south_east-> via1 -north_east-> b
query north_west_2_squares(a, b)
    when a -north_west-> via1 -north_west-> b
$ grep '  # ' trap.wyl; same checkers/trap trap.wyl --pieces 2
    # 11 descriptions and 7 sets, with --order piece1,relation2,square1,piece2
146
$ wyl verify trap.wyl --pieces 2
reference evaluator: compared 5877 positions (a sample) and 2581 verdicts; 0 differ
trap_compact: 146 true, 14038 false, 0 unknown; 0 differ

# The thesis's order, and its sets of relations.
$ wyl compact checkers/trap --pieces 2 --order square1,piece1,relation2,piece2 -o thesis.wyl
$ grep '  # \|_or_.*(a, b)$' thesis.wyl; same checkers/trap thesis.wyl --pieces 2
query south_west_or_south(a, b)
query north_west_or_north(a, b)
query north_or_north_east(a, b)
    # 11 descriptions and 11 sets, with --order square1,piece1,relation2,piece2
146
$ wyl compact checkers/trap --pieces 2 --draw | sed -n '/^#   west_side$/,+8p'
#   west_side
#       .   .   .   .      32  31  30  29
#     .   .   .   .      28  27  26  25
#       .   .   .   .      24  23  22  21
#     *   .   .   .      20  19  18  17
#       .   .   .   .      16  15  14  13
#     *   .   .   .      12  11  10   9
#       .   .   .   .       8   7   6   5
#     *   .   .   .       4   3   2   1

# Like pieces, graphs, a board with a symmetry, and no instance at all.
$ wyl compact checkers/trap_in_2 --material MMvK -o twins.wyl; same checkers/trap_in_2 twins.wyl --material MMvK
24
$ wyl compact checkers/trap --material KvMM --method graph -o graph.wyl; same checkers/trap graph.wyl --material KvMM
129
$ wyl compact chess/mate_in_1 --material KRvK --method graph | tee mate.wyl
# This means the same as mate_in_1 inside --material KRvK.
use chess

number to_side(a) = min(file(a) - 1, 8 - file(a))
number to_end(a) = min(rank(a) - 1, 8 - rank(a))
number files_apart(a, b) = abs(file(a) - file(b))
number ranks_apart(a, b) = abs(rank(a) - rank(b))
number off_diagonal(a, b) = abs(files_apart(a, b) - ranks_apart(a, b))
number to_edge(a) = min(to_side(a), to_end(a))

concept mate_in_1_compact
    holds lineup(own_king, own_rook, enemy_king), to_side(enemy_king) <= to_end(enemy_king)
    holds case_1(own_king, own_rook, enemy_king)
or
    holds lineup(own_king, own_rook, enemy_king), to_side(enemy_king) > to_end(enemy_king)
    holds case_2(own_king, own_rook, enemy_king)

query has_2_against_1
    when count(sq: own at sq) = 2, count(sq: enemy at sq) = 1
query lineup(own_king, own_rook, enemy_king)
    when has_2_against_1, own king at own_king, own rook at own_rook, enemy king at enemy_king
query case_1(own_king, own_rook, enemy_king)
    when distance(own_king, enemy_king) <= 2,
         to_side(enemy_king) = 0,
         to_end(enemy_king) <= to_end(own_king),
         off_diagonal(own_king, enemy_king) >= to_end(own_king) - 1,
         to_end(own_king) <= to_side(own_king) + 2,
         ranks_apart(own_rook, enemy_king) >= to_side(own_king),
         to_edge(own_king) <= off_diagonal(own_king, enemy_king),
         ranks_apart(own_king, enemy_king) <= files_apart(own_rook, enemy_king)
query case_2(own_king, own_rook, enemy_king)
    when distance(own_king, enemy_king) <= 2,
         to_end(enemy_king) = 0,
         to_side(enemy_king) <= to_side(own_king),
         off_diagonal(own_king, enemy_king) >= to_side(own_king) - 1,
         to_side(own_king) <= to_end(own_king) + 2,
         files_apart(own_rook, enemy_king) >= to_end(own_king),
         to_edge(own_king) <= off_diagonal(own_king, enemy_king),
         files_apart(own_king, enemy_king) <= ranks_apart(own_rook, enemy_king)
$ same chess/mate_in_1 mate.wyl --material KRvK
1512
$ wyl compact chess/mate_in_1 --material KQvK -o mate.wyl; same chess/mate_in_1 mate.wyl --material KQvK
2448
$ wyl compact chess/mate_in_1 --material KNvK | tee never.wyl; wyl check never.wyl
# This means the same as mate_in_1 inside --material KNvK.
use chess

concept mate_in_1_compact
    holds 0 = 1

# Terms are renamed and saved. A later concept reuses them, also after they have been renamed in the file.
$ mkdir kept; wyl compact checkers/trap --pieces 2 --name west_side=left_wall --terms kept/terms.wyl -o trap.wyl
$ head -n 4 trap.wyl; grep left_wall kept/terms.wyl; same checkers/trap trap.wyl --pieces 2
# This means the same as trap inside --pieces 2.
use "kept/terms.wyl"

concept trap_compact
region left_wall = 4, 12, 20
region south_area = east_side_2, left_wall, 3, 2, 7, 6, 11, 10, 15, 14, 19, 18, 23, 22
146
$ sed -i 's/any_piece/anytype/; s/north_2_squares/facing/' kept/terms.wyl; cp kept/terms.wyl before
$ wyl compact checkers/trap --pieces 2 --terms kept/terms.wyl | tail -n 5; cmp before kept/terms.wyl
    holds own man at square1, square1 in south_area
    holds enemy anytype at square2, facing(square1, square2)

query has_1_against_1
    when count(sq: own at sq) = 1, count(sq: enemy at sq) = 1
$ wyl compact checkers/trap_in_2 --pieces 2 --terms kept/terms.wyl -o later.wyl
$ grep -q anytype later.wyl && same checkers/trap_in_2 later.wyl --pieces 2
108
$ wyl compact chess/mate_in_1 --material KRvK --method graph --name to_edge=rim --terms numbers.wyl > /dev/null
$ wyl compact chess/mate_in_1 --material KQvK --method graph --terms numbers.wyl | grep -o 'rim(\|to_edge(' | sort -u
rim(

# Refusals write nothing.
$ refused() { wyl compact "$@" -o refused.wyl 2>&1 | grep error; test ! -e refused.wyl; }
$ refused checkers/trap
wyl: error: give a scope, with --pieces or --material
$ refused checkers/trap --pieces 2 --method table
wyl: error: the method 'table' has no description; choose rules, list or graph
$ refused checkers/trap --pieces 2 --order piece1,colour
wyl: error: the method 'rules' cannot fit 'trap': 'colour' is no attribute; they are square1, piece1, relation2, piece2 and so on
$ refused checkers/trap --pieces 2 --order piece1,piece1
wyl: error: the method 'rules' cannot fit 'trap': 'piece1' is named twice among the attributes; they are square1, piece1, relation2, piece2 and so on
$ refused checkers/trap --pieces 2 --order piece1 --method graph
wyl: error: --order is for --method rules
$ refused checkers/trap --pieces 2 --name absent=other
wyl: error: --name: no new term is called 'absent'; one that is saved is renamed in its file
$ refused checkers/trap --pieces 2 --name 'west_side=a b'
wyl: error: --name takes OLD=NEW, where NEW is letters, digits and '_', not 'west_side=a b'
$ refused checkers/trap --pieces 2 --name west_side=far --terms unsaved.wyl; test ! -e unsaved.wyl
<description>:7:8: error: 'far' is already a set
$ refused checkers/trap --pieces 2 --terms numbers.wyl
wyl: error: 'checkers' and 'numbers.wyl' are of different games
$ refused checkers/trap --pieces 2 --terms refused.wyl
wyl: error: --terms and -o need different files
$ refused chess/skewer --pieces 4
wyl: error: the scope has 1680351232 placings of its pieces, and at most 150000000 can be compacted

# A decision list leads with the rules that cover the most, and has the instances of its concept.
$ wyl compact chess/mate_in_1 --material KRvK --method list | sed -n '/^concept mate/,/^$/p' | head -n 12
concept mate_in_1_compact
    # 85.7% of the 1512 instances
    holds placed(own_king, own_rook, enemy_king)
    holds off_line(own_rook, enemy_king) > 1
    holds not (opponent safe_square(enemy_king, to), taxicab(to, enemy_king) > 1)
    holds taxicab(own_king, enemy_king) <= 3
or
    # 14.2%; 100.0% with the rules above
    holds placed(own_king, own_rook, enemy_king)
    holds safe_square(own_rook, to), taxicab(to, enemy_king) <= 1
    holds not (opponent safe_square(enemy_king, to_2), steps_leaps(to_2, own_king) > 2)
    holds not attacked_square(own_rook)
$ listed() {
>     wyl compact "$@" --method list -o listed.wyl --force
>     cmp <(wyl generate "$@" | sort) <(wyl generate listed.wyl:${1#*/}_compact "${@:2}" | sort) && wyl generate "$@" -c
> }
$ listed checkers/trap --pieces 3; listed tictactoe/fork --pieces 5; listed chess/mate_in_1 --material KRvK
7710
5800
1512
