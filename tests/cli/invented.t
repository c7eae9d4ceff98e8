# Lessons from positions invent their terms, so the game needs no facts.

$ lib=$ROOT/domains/chess
$ sed -e '/^facts /,$d' -e 's/^game chess/game plain/' "$lib/chess.wyl" > plain.wyl
$ wyl learn plain.wyl smothered "$lib/smothered_mate.csv" --not "$lib/smothered_mate.not.csv" -o smothered.wyl 2> log
$ sed -n '/^concept/,/^$/p' smothered.wyl
concept smothered
    exists move
    holds  own king at king_square, not (attacks_square(king_square, a), not own at a)
    goal   mate
or
    exists move
    forall move
    exists move
    holds  own king at king_square, not (attacks_square(king_square, a), not own at a)
    goal   mate

$ grep -c '^query' smothered.wyl
1

# On other positions it agrees with the built-in concept, which rests on a fact written for it.
$ for name in back_rank_mate double_check_mate; do wyl positions chess "$lib/$name".{csv,not.csv}; done > others.fen
$ wyl test chess/smothered_mate < others.fen > verdicts; wyl test smothered.wyl < others.fen | cmp - verdicts; sort -u verdicts
false
true

# Another lesson on the file finds its terms there, and defines none twice.
$ cp smothered.wyl before.wyl; wyl learn plain.wyl smothered -o smothered.wyl < /dev/null 2> log; cmp smothered.wyl before.wyl

# The words come from the invented terms.
$ wyl explain smothered.wyl '6rk/6pp/8/6N1/8/8/8/K7 w - -' --brief
This is smothered: white forces mate within 1 ply.
White plays Nf7#. Black has a pawn on g7, a pawn on h7, a rook on g8 and a king
on h8. Black is mated.

# One near miss is enough if nothing else excludes it. Here no piece of its own covers the king.
$ wyl learn plain.wyl boxed_in -e '6rk/6pp/8/6N1/8/8/8/K7 w - -' -e 'kr6/pp6/8/1N6/8/8/8/7K w - -' \
>     --not <(echo '7k/6pp/7N/6N1/8/8/8/K7 w - -') 2>&1 | sed -n '/^concept/,/goal/p'
concept boxed_in
    exists move(piece: knight, takes: none, becomes: none)
    holds  own king at king_square, opponent attacked_square(king_square)
    goal   mate

# A rule that matches much of its background gets a warning.
$ wyl learn chess mates "$lib/smothered_mate.csv" --background "$lib/smothered_mate.csv" 2>&1 > /dev/null | tail -n 4
  on the examples and near misses: precision 1.00 (37 of 37), recall 1.00 (37 of 37)
  on the background: it matches 37 of 37 positions (100.0%)
wyl: warning: 'mates' matches 100% of its background, so it is probably too general
hint: unless instances are that common there, give more examples and near misses
