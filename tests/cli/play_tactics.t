# `wyl play --use`. The criteria see only mates, so any other good move is due to a tactic.

$ moves() { wyl play "$@" 2>&1 | grep '^[a-z]*: \|^A '; }
$ tactics='--depth 1 --use chess/knight_fork --use chess/skewer'
$ fork='q3k3/8/8/1N6/8/8/8/4K3'

# It starts a tactic, and then takes what that wins.
$ printf 'Kd7\nquit\n' | moves chess $tactics --from "$fork w - -" --side white
white: Nc7+, for knight_fork
white: Nxa8, for knight_fork
$ printf 'Kd4\nquit\n' | moves chess $tactics --from '2q5/8/8/2k5/8/8/8/R5K1 w - -' --side white
white: Rc1+, for skewer
white: Rxc8, for skewer

# A mate comes before any tactic.
$ echo quit | moves chess $tactics --from '6k1/5ppp/8/3q4/8/2N5/8/4R1K1 w - -' --side white
white: Re8#, for criterion_0
A win for white.

# It avoids a tactic that it knows. Most of Black's moves here allow the fork.
$ printf 'use chess/knight_fork\nconcept can_fork exists move holds knight_fork\n' > can_fork.wyl
$ wyl derive chess 'f3 e5 g4 Qh4#' --depth 0 -o criteria.wyl > /dev/null
$ threat='qr2k3/pp3ppp/8/1N6/8/8/8/6K1 b - -'
$ forks_allowed() {
>     for seed in 1 2 3 4 5 6; do
>         move=$(echo quit | moves criteria.wyl --from "$threat" --side black --seed $seed "$@" | sed 's/.*: //; s/,.*//')
>         printf '[FEN "%s"]\n\n1... %s *\n' "$threat 0 1" "$move"
>     done | wyl scan can_fork.wyl -c
> }
$ forks_allowed; forks_allowed --use chess/knight_fork
5
0
[1]

# A tactic may be stated for the side that wins, and may be in DOMAIN's own file.
$ printf 'Kd7\nquit\n' | moves can_fork.wyl --depth 1 --from "$fork w - -" --side white
white: Nc7+, for can_fork
white: Nxa8, for can_fork
$ echo quit | moves criteria.wyl --use can_fork.wyl --from "$threat" --side black
black: Rc8

# A longer tactic is followed to its goal, beyond the reach of the criteria.
$ moves checkers --depth 0 --use checkers/trap_in_2 --against self --from B:W23:B3
black: 3-7, for trap_in_2
white: 23-19
black: 7-11, for trap_in_2
white: 19-15
black: 11x18, for criterion_0
A win for black.

# So is a recursive concept, in which most moves keep the win but make no progress.
$ moves criteria.wyl --use chess/krk_mated_within_10 --against self --from '8/8/8/8/3K4/8/1k6/7R w - -' | grep -v ^black
white: Kd3, for krk_mated_within_10
white: Kc3, for krk_mated_within_10
white: Ra1#, for criterion_0
A win for white.

# A run prints how each tactic was used, and its score with a confidence interval.
$ wyl play connect4 --depth 0 --use connect4/double_threat --against untrained --games 100 | tail -n +13
Score 0.950, with a 95% confidence interval of 0.888 to 0.978

tactic or goal              played   avoided
double_threat                   29        95
loss                             0       148

# A concept that the player cannot use is never ignored in silence.
$ printf 'use chess\nconcept checked holds in_check\nconcept recapture played move(to: a) played move(to: a)\n' > other.wyl
$ wyl play criteria.wyl --use other.wyl < /dev/null
wyl: warning: the player cannot use 'checked': it ends in no goal, so it is not known who wins
wyl: warning: the player cannot use 'recapture': it is about played moves, so it proves no outcome
wyl: error: 'other.wyl' has no tactic to seek or avoid
hint: a tactic ends in a goal, or has a `forces` or `suffers`
[2]
$ echo quit | wyl play other.wyl --depth 0 2>&1 | grep '^wyl'
wyl: warning: the player cannot use 'checked': it ends in no goal, so it is not known who wins
wyl: warning: the player cannot use 'recapture': it is about played moves, so it proves no outcome
$ wyl play criteria.wyl --use checkers/trap; wyl play criteria.wyl --use nothing
wyl: error: 'checkers/trap' is of checkers, which chess does not extend
wyl: error: there is no game, concept or file named 'nothing'
[2]
