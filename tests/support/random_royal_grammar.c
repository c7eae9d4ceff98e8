/* Games like chess, for the planner's legality: each has kings, some condition that a move must not
 * leave, and a goal of having no move. Many productions say the same thing in different words. */
#include "tests/support/random_grammar.h"

const Production random_royal_grammar[] = {
    {"rules", 0,
     "pieces king, alpha, bravo\n"
     "hand alpha, bravo\n"
     "directions straight = north(0, 1), east(1, 0), south(0, -1), west(-1, 0)\n"
     "directions slanted = north_east(1, 1), south_east(1, -1), south_west(-1, -1), "
     "north_west(-1, 1)\n"
     "directions leaps = far_north(0, 2), far_south(0, -2), far_east(2, 0), far_west(-2, 0)\n"
     "region far = rank last\ncounter checks each\n"
     "query reaches(piece, from, to)\n"
     "    when piece = king, $royalreach\n"
     "      or piece = alpha, $reach\n"
     "      or piece = bravo, $reach\n"
     "query attacked(sq) when $attacked\n"
     "query in_check when $check\n"
     "action move(piece, from, to, takes = none)\n$clauses$effect    leaving $leaving\n"
     "$other$ending$valid\n"
     "goal mate when $mate\n"
     "concept mates exists any goal mate\n"
     "concept gives_check exists any holds in_check\n"
     "concept is_cornered forall any exists any goal mate\n"},

    {"royalreach", 0, "from -{straight, slanted}-> to"},
    {"royalreach", 0, "from -straight-> to"},
    {"royalreach", 0, "distance(from, to) = 1"},
    {"reach", 0, "from -$directions-> to"},
    {"reach", 0, "from -$directions->> to"},
    {"reach", 0, "from -$directions->> to"},
    {"reach", 0, "from -straight->> to"},
    {"reach", 0, "from -{straight, slanted}->> to"},
    {"reach", 0, "(from -straight->> to or from -slanted-> to)"},
    {"reach", 0, "@a in $directions, (from -@a-> to or from -@a-> @b -@a->> to, empty @b)"},
    {"reach", 0, "from -$directions->> to, distance(from, to) < $limit"},
    {"reach", 0, "@a in $directions, from -@a->> @b -@a->> to, any at @b"},
    {"reach", 0, "from -straight-> @a -slanted-> to, empty @a, distance(from, to) = 2"},
    {"reach", 0, "from -$directions->> to through {none, alpha}"},
    {"limit", 0, "2"},
    {"limit", 0, "3"},
    {"limit", 0, "9"},
    {"directions", 0, "straight"},
    {"directions", 0, "slanted"},
    {"directions", 0, "leaps"},
    {"directions", 0, "{north, north_east, north_west}"},

    {"attacked", 0, "opponent (own @a at @b, reaches(@a, @b, sq))"},
    {"attacked", 0, "count(@b: opponent (own @a at @b, reaches(@a, @b, sq))) > 0"},
    {"attacked", NEEDS_MORTAL_KINGS, "opponent (own @a at @b, @a != king, reaches(@a, @b, sq))"},
    {"check", 0, "own king at @a, attacked(@a)"},
    {"check", 0, "own king at @a, attacked(@a)"},
    {"check", 0, "own king at @a, attacked(@a)"},
    {"check", 0, "not (own king at @a, not attacked(@a))"},
    {"check", 0, "own king at @a, (attacked(@a) or @a -north->> @b, enemy king at @b)"},
    {"check", NEEDS_MORTAL_KINGS,
     "own king at @a, count(@b: opponent (own @c at @b, reaches(@c, @b, @a))) > 1"},
    {"leaving", 0, "not in_check"},
    {"leaving", 0, "not in_check"},
    {"leaving", 0, "not in_check"},
    {"leaving", 0, "not in_check"},
    {"leaving", 0, "not in_check, $demand"},
    {"demand", 0, "enemy king at _"},
    {"demand", 0, "not opponent in_check"},
    {"demand", 0, "(piece != alpha or not attacked(to))"},
    {"demand", 0, "own king at @a, @a ~straight~> @b through {none, king}, empty @b"},

    {"clauses", 0,
     "    when own piece at from, reaches(piece, from, to), not own at to, takes at to\n"
     "    then move from -> to\n$extra"},
    {"clauses", 0,
     "    when own piece at from, reaches(piece, from, to), empty to then move from -> to\n"
     "    when own piece at from, reaches(piece, from, to), enemy takes at to\n"
     "    then move from -> to\n$extra"},
    {"extra", 0, ""},
    {"extra", 0,
     "    when piece = alpha, own alpha at from, from -slanted-> to, empty to,\n"
     "        (from in far or to in far) then remove from, put bravo at to\n"},
    {"extra", 0,
     "    when piece = king, from = a1, to = c1, own king at a1, empty b1, empty c1,\n"
     "        not attacked(a1), not attacked(b1) then move from -> to, put alpha at b1\n"},
    {"extra", 0,
     "    when own piece at from, piece != king, from -leaps-> to, own king at to\n"
     "    then put piece at to, put king at from\n"},
    {"effect", 0, ""},
    {"effect", 0, ""},
    {"effect", 0, "    always put takes in hand\n"},
    {"effect", NEEDS_MORTAL_KINGS,
     "    always remove @a where takes != none and to -straight-> @a\n"},
    {"effect", 0, "    afterwards set own checks = own checks + 1 where opponent in_check\n"},
    {"other", 0, ""},
    {"other", 0, "$drop"},
    {"other", 0, "$drop\nturn move else drop\n"},
    {"drop", 0,
     "action drop(piece, to) when own piece in hand, empty to\n"
     "    then put piece at to, remove piece in hand leaving not in_check$dropping\n"},
    {"dropping", 0, ""},
    {"dropping", 0,
     ", not (piece = alpha, to -north-> @a, enemy king at @a, opponent not can move)"},

    {"ending", 0, ""},
    {"ending", 0, ""},
    {"ending", 0, "end when enemy king at @a, @a in far\n"},
    {"ending", 0, "end when enemy checks >= 2\n"},
    {"ending", 0, "draw when not alpha at _\n"},
    {"valid", NEEDS_SAFE_KINGS,
     "valid \"one king\" when count(@a: own king at @a) = 1, count(@b: enemy king at @b) = 1,\n"
     "    not opponent in_check\n"},
    {"valid", NEEDS_MORTAL_KINGS, "$validcheck"},
    {"valid", NEEDS_MORTAL_KINGS,
     "valid \"few kings\" when count(@a: own king at @a) < 2, count(@b: enemy king at @b) < 2\n"
     "$validcheck"},
    {"validcheck", 0, ""},
    {"validcheck", 0, "valid \"no check\" when not opponent in_check\n"},
    {"mate", 0, "in_check, no move"},
    {"mate", 0, "in_check, no move"},
    {"mate", 0, "no move"},
    {"mate", 0, "no move"},
    {"mate", 0, "not own bravo at _ or no move, own king at @a, attacked(@a)"},
    {0},
};
