# Warnings about concepts that are legal, but may not mean what they seem to.

$ printf 'use chess\nconcept c holds opponent (own pawn at d4)\n' > pawn.wyl
$ wyl test pawn.wyl '4k3/8/8/8/3p4/8/8/4K3 w - -'
pawn.wyl:2:39: warning: under 'opponent', this square is still as the concept's side sees it, unlike in a query
    2 | concept c holds opponent (own pawn at d4)
      |                                       ^~
hint: for the opponent's view, put the condition in a query; for the concept's, use a variable x here, and write 'x = d4' outside 'opponent'
true
$ printf 'use chess\nconcept c goal lose_queen\n' > root.wyl
$ wyl test root.wyl '4k3/8/8/8/8/8/8/4K3 w - -'
root.wyl:2:11: warning: 'lose_queen' depends on the last move, so it is never true at the root
    2 | concept c goal lose_queen
      |           ^~~~~~~~~~~~~~~
hint: put the move before the goal, as in 'exists any', and ask the concept of the position before that move
false

# Any command warns, also of a file that is only used, and when the code comes from the cache.
$ echo 'use "pawn.wyl" concept d holds c' > user.wyl
$ for command in compile check show 'generate --material KvK' 'verify --material KvK' 'scan /dev/null'; do
>     set -- $command; wyl $1 user.wyl "${@:2}" 2>&1 | grep -c '^pawn.wyl:2:39: warning'; done | xargs
1 1 1 1 1 1
$ for _ in 1 2; do WYL_CC=cc wyl perft pawn.wyl 1 2>&1 | grep -c warning; done | xargs
1 1

# Each concept is followed by the text that its warnings underline.
$ warned() {
>     while read -r text; do
>         printf 'use %s\n%s\n' "$1" "$text" > case.wyl
>         wyl perft case.wyl 0 2>&1 > /dev/null | awk -v text="$text" '
>             /error/ { print } /^ *2 \|/ { line = $0 }
>             /^ *\| *\^/ { match($0, /\^~*/); found = found " [" substr(line, RSTART, RLENGTH) "]" }
>             END { print text ":" found }'
>     done
> }
$ warned chess <<'END'
> concept c holds opponent (own pawn at x, x in far)
> concept c holds opponent (own pawn at x, x -north-> y, empty y)
> concept c holds opponent (own pawn at x, x -slanted->> _ through home)
> concept c holds opponent (own king at x, x ~{north}~> y, y = a1)
> concept c holds opponent (own pawn at x, rank(x) > 5)
> concept c holds opponent (own pawn at x, own king at y, rank(x) < rank(y))
> concept c holds opponent (own king at x, distance(x, h8) < 3)
> concept c holds opponent (own king at x, own pawn at y, distance(x, y, slanted) < 3)
> concept c holds not opponent attacked(e4)
> concept c holds opponent (own pawn at d4 or own knight at d5)
> concept c exists any exists any holds opponent own pawn at d4
> concept c exists any holds opponent opponent own pawn at d4
> concept c material KPvK forces (opponent own pawn at a7)
> END
concept c holds opponent (own pawn at x, x in far): [far]
concept c holds opponent (own pawn at x, x -north-> y, empty y): [north]
concept c holds opponent (own pawn at x, x -slanted->> _ through home): [slanted] [home]
concept c holds opponent (own king at x, x ~{north}~> y, y = a1): [{north}] [a1]
concept c holds opponent (own pawn at x, rank(x) > 5): [rank(x)]
concept c holds opponent (own pawn at x, own king at y, rank(x) < rank(y)): [rank(x)] [rank(y)]
concept c holds opponent (own king at x, distance(x, h8) < 3): [h8]
concept c holds opponent (own king at x, own pawn at y, distance(x, y, slanted) < 3): [slanted]
concept c holds not opponent attacked(e4): [e4]
concept c holds opponent (own pawn at d4 or own knight at d5): [d4] [d5]
concept c exists any exists any holds opponent own pawn at d4: [d4]
concept c exists any holds opponent opponent own pawn at d4: [d4]
concept c material KPvK forces (opponent own pawn at a7): [a7]

# These mean the same in a query.
$ warned chess <<'END' | sed '/:$/d'
> concept c holds own pawn at d4
> concept c exists any holds own pawn at d4
> concept c exists any holds opponent own pawn at d4
> concept c holds opponent opponent own pawn at d4
> concept c holds x = d4, opponent own pawn at x
> concept c holds opponent (own pawn at x, x in {d4, d5}, x in file d, file(x) = 4)
> concept c holds opponent (own pawn at x, x -east-> y, y -leaps-> _)
> concept c holds opponent (own pawn at d4 or own pawn at d5)
> concept c holds opponent (own pawn at x, own king at y, rank(x) = rank(y))
> concept c holds opponent (own pawn at x, own king at y, abs(rank(x) - rank(y)) < 2, distance(x, y) = 3)
> query q when opponent own pawn at d4 concept c holds q
> END
$ echo 'concept c holds opponent (own at a1, own at x, rank(x) = 2)' | warned tictactoe
concept c holds opponent (own at a1, own at x, rank(x) = 2):
$ echo 'concept c holds opponent (own at x, file(x) = 2, x in dark)' | warned checkers
concept c holds opponent (own at x, file(x) = 2, x in dark): [file(x)]
$ echo 'concept c holds opponent (own at a1, own at a2, own at x, file(x) = 2)' | warned hex
concept c holds opponent (own at a1, own at a2, own at x, file(x) = 2): [a2] [file(x)]

# Goals that depend on the last move.
$ cat > takes.wyl <<'END'
> game takes extends chess
> query took(p) when last move(takes: p)
> goal by_query when took(rook), in_check
> goal by_goal when lose_queen or by_query
> goal by_count when count(p: took(p)) > 0
> goal or_else when took(rook) or in_check
> goal negated when not took(rook)
> END
$ warned takes <<'END'
> concept c goal by_query
> concept c note check goal by_goal
> concept c goal by_count
> concept c goal mate or goal lose_queen
> concept a goal lose_queen concept c exists any exists any goal a
> concept a goal lose_queen concept b holds a concept c exists any holds b
> concept a goal lose_queen concept c forall any unless a exists any goal mate
> concept a goal mate or goal lose_queen concept c exists any goal a
> concept c goal or_else
> concept c goal negated
> concept c exists any goal by_query
> concept c material KRvKQ forces lose_queen within 1
> END
concept c goal by_query: [goal by_query]
concept c note check goal by_goal: [goal by_goal]
concept c goal by_count: [goal by_count]
concept c goal mate or goal lose_queen: [goal lose_queen]
concept a goal lose_queen concept c exists any exists any goal a: [goal lose_queen] [goal a]
concept a goal lose_queen concept b holds a concept c exists any holds b: [goal lose_queen] [holds a] [holds b]
concept a goal lose_queen concept c forall any unless a exists any goal mate: [goal lose_queen] [forall any unless a]
concept a goal mate or goal lose_queen concept c exists any goal a: [goal lose_queen]
concept c goal or_else:
concept c goal negated:
concept c exists any goal by_query:
concept c material KRvKQ forces lose_queen within 1:
