# A proof has every forced move, and the values of the variables.
$ wyl explain chess/knight_fork '1k6/8/8/8/3Q4/5n2/8/6K1 w - -'
knight_fork is true
  note   check(piece: knight, from: f3, to: g1, dir: sse, takes: king, becomes: none)  [knight_sq = f3, king_sq = g1]
  forall Kf1  [queen_sq = d4, move_dir = wnw]
    exists Nxd4
    goal   lose_queen
  forall Kh1
    exists Nxd4
    goal   lose_queen
  forall Kf2
    exists Nxd4
    goal   lose_queen
  forall Kg2
    exists Nxd4
    goal   lose_queen

This is knight_fork: black takes a queen within 2 plies.
There is check from the black knight on f3 to the white king on g1. White has 4
moves.
  After Kf1, Kh1, Kf2 or Kg2: Black plays Nxd4, which takes the queen on d4.
    White has lost a queen.
$ wyl explain checkers/trap_in_2 W:W25:BK17
trap_in_2 is true
  forall 25-22 is excused
  forall 25-21  [step_piece = man, step_from = 25, step_piece_2 = king, step_from_2 = 17]
    exists 17-14
    goal   trap
      trap is true
        forall 21-17  [step_piece = man, step_from = 21, jump_piece = king, jump_from = 14, step_to = 17]
          exists 14x21
          goal   loss

This is trap_in_2: black wins within 4 plies.
White has 2 moves.
  After 25-22: White is even worse off.
  After 25-21: Black plays 17-14. This is trap for white. White's only move is
    21-17. Black plays 14x21, which takes the man on 17. White has lost.
$ wyl explain chess/mate_within_2 'k7/8/2K5/8/8/8/8/7R w - -'
mate_within_2 is true
  line 2 of 2
    exists Kb6
    forall Kb8
      exists Rh8#
      goal   mate

This is mate_within_2: white forces mate within 3 plies.
White plays Kb6. Black's only move is Kb8. White plays Rh8#. Black is mated.

# A refutation names the step that fails, and the move.
$ wyl explain chess/knight_fork '1k6/8/6B1/8/5p2/8/2n5/Q3K3 w - -'
knight_fork is false
  note   check(piece: knight, from: c2, to: e1, dir: ese, takes: king, becomes: none)  [knight_sq = c2, king_sq = e1]
  fails  forall move(piece: king, from: king_sq, takes: none, becomes: none)  (chess/knight_fork:6)
         Bxc2 refutes it, as it does not fit: move(piece: bishop, from: g6, to: c2, dir: south_west, takes: knight, becomes: none)

This is not knight_fork.
There is check from the black knight on c2 to the white king on e1. But white
can play Bxc2, which takes the knight on c2. The concept allows for no such
move.
$ wyl explain chess/knight_fork '5k2/1q6/3N4/8/8/8/8/6K1 b - -'
knight_fork is false
  fails  note check(piece: knight, from: knight_sq, to: king_sq)  (chess/knight_fork:5)
         the note has no answer that fits

This is not knight_fork.
There is no check of the kind that the concept asks for.
$ wyl explain chess/skewer '1B4k1/6b1/2p5/8/3K4/8/8/Q7 w - -'
skewer is false
  note   check(piece: bishop, from: g7, to: d4, dir: south_west, takes: king, becomes: none)  [check_piece = bishop, check_from = g7, king_sq = d4, check_dir = south_west]
  fails  forall move(piece: king, from: king_sq, takes: none, becomes: none)  (chess/skewer:6)
         Be5 refutes it, as it does not fit: move(piece: bishop, from: b8, to: e5, dir: south_east, takes: none, becomes: none)

This is not skewer.
There is check from the black bishop on g7 to the white king on d4. But white
can play Be5. The concept allows for no such move.
$ wyl explain checkers/trap_in_2 B:WK7:BK6
trap_in_2 is false
  forall 6-1 refutes it  [step_piece = king, step_from = 6]
    fails  goal trap  (checkers/trap_in_2:8)
           none of the 4 moves that fit the step before leads to it

This is not trap_in_2.
But black can play 6-1. White has 4 moves to try, and none works; one is 7-3.
But this is not trap for black.
$ wyl explain chess/mate_within_2 'k7/8/8/8/2K5/8/8/7R w - -'
mate_within_2 is false
  line 1 of 2
    fails  goal mate  (chess/mate_within_2:6)
           none of the 22 moves that fit the step before leads to it
  line 2 of 2
    exists 22 moves fit, and none works; these get furthest:
      exists Ra1+
        forall Kb7 refutes it
          fails  goal mate  (chess/mate_within_2:11)
                 none of the 22 moves that fit the step before leads to it
      exists Rb1
        forall Ka7 refutes it
          fails  goal mate  (chess/mate_within_2:11)
                 none of the 22 moves that fit the step before leads to it
      exists Rc1
        forall Ka7 refutes it
          fails  goal mate  (chess/mate_within_2:11)
                 none of the 17 moves that fit the step before leads to it

This is not mate_within_2.
White has 22 moves to try, and none works; one is Ra1+. But black can play Kb7.
White has 22 moves to try, and none works; one is Rb1+. Black is not mated.

# Each move here loses, but not to the same man.
$ wyl explain checkers/trap B:W9,11:BK2
trap is false
  forall 2-7  [step_piece = king, step_from = 2, jump_piece = man, jump_from = 11, step_to = 7]
    exists 11x2
    goal   loss
  forall 2-6 refutes it with those globals  [step_to = 6]
    fails  exists jump(piece: jump_piece, from: jump_from, over: step_to)  (checkers/trap:6)
           no legal move fits

This is not trap.
But black can play 2-6. The concept asks for the same answer to that as to 2-7,
and there is none.

# No move counts.
$ wyl explain checkers/trap B:W10:B
trap is false
  fails  forall step(piece: step_piece, from: step_from, to: step_to)  (checkers/trap:5)
         there is no legal move

This is not trap.
But black has no move.
$ wyl explain checkers/trap_in_2 B:W10:BK2
trap_in_2 is false
  forall 2-7 is excused
  forall 2-6 is excused
  fails  forall step(piece: step_piece, from: step_from) unless loss  (checkers/trap_in_2:6)
         every move is excused

This is not trap_in_2.
But each of black's moves leads to something worse.

# Conditions, sets and several concepts in a file.
$ cat > mine.wyl <<'END'
> use checkers/trap
> concept double
>     holds  enemy man at a, a in rank 4   # a comment
>     exists jump(over: a)
> concept safe
>     holds  not trap
> END
$ wyl explain mine.wyl B:W6,14:B1
double is true
  holds  enemy man at a, a in rank 4  [a = 14]
  exists 1x17

This is double.
The man on 14 is in the region "rank 4". Black plays 1x17, which takes the man
on 6 and the man on 14.

safe is true
  holds  not trap
    trap is false
      fails  forall step(piece: step_piece, from: step_from, to: step_to)  (checkers/trap:5)
             1x17 refutes it, as it does not fit: jump(piece: man, from: 1, over: {6, 14}, to: 17)

This is safe.
This is not trap for black.
$ wyl explain mine.wyl B:W10:BK2
double is false
  fails  holds enemy man at a, a in rank 4  (mine.wyl:3)
         it is false here

This is not double.
The condition "enemy man at a, a in rank 4" is not met.

safe is false
  fails  holds not trap  (mine.wyl:6)
         it is false here
    trap is true
      forall 2-7  [step_piece = king, step_from = 2, jump_piece = man, jump_from = 10, step_to = 7]
        exists 10x3
        goal   loss
      forall 2-6  [step_to = 6]
        exists 10x1
        goal   loss

This is not safe.
But this is trap for black.

$ wyl explain checkers/trap B:W33:B1
wyl: error: bad position: there is no square 33
[2]
$ wyl explain checkers B:W10:BK2
wyl: error: 'checkers' names no concept; 'wyl --help' lists those that are built in
[2]

# A gain goal says what is lost, and after which exchange. `best` says among how many it chose.
$ cat > gain.wyl <<'END'
> use chess
> concept wins
>     exists move(takes: rook)
>     goal   lose_material
> concept forks
>     exists move(piece: knight, to: c7)
>     best   move
>     exists move(piece: knight)
>     goal   lose_material
> END
$ wyl explain gain.wyl:wins '4k3/8/2p5/3r4/8/4N3/8/4K3 w - -'
wins is true
  exists Nxd5
  goal   lose_material, with a net loss of 2 after cxd5

This is wins: white wins material within 1 ply.
White plays Nxd5, which takes the rook on d5. After cxd5, black is down 2 in the
game's values.
$ wyl explain gain.wyl:wins '4k3/8/2p5/3r4/8/8/8/3RK3 w - -'
wins is false
  exists Rxd5
  fails  goal lose_material  (gain.wyl:4)
         the side to move is not in that goal, with a net loss of 0 after cxd5

This is not wins.
White can try Rxd5, which takes the rook on d5. After cxd5, black has lost
nothing in the game's values.
$ wyl explain gain.wyl:forks 'r3k3/8/8/3N4/8/8/8/4K3 w - -'
forks is true
  exists Nc7+
  best   Kd7, where all 5 moves lose, and 5 are the least bad
  exists Nxa8
  goal   lose_material, with a net loss of 5

This is forks: white wins material within 3 plies.
White plays Nc7+. None of black's 5 moves saves it; one of the least bad is Kd7.
White plays Nxa8, which takes the rook on a8. Black is down 5 in the game's
values.
$ wyl explain gain.wyl:forks 'r3k3/8/1b6/3N4/8/8/8/4K3 w - -'
forks is false
  exists Nc7+
  fails  best move  (gain.wyl:7)
         Bxc7 refutes it, as the goal cannot then be forced

This is not forks.
White can try Nc7+. But black gets away with Bxc7, which takes the knight on c7.
