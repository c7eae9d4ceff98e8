# Material, `forces` and `suffers`.

# Material is of either colour, with either side to move, and nothing else will do.
$ echo "use chess concept rook_up material KRvK, KRRvK holds any at _" >up.wyl
> for way in "" --slow; do wyl test $way up.wyl 'k7/8/8/8/8/8/8/KR6 w - -' 'kr6/8/8/8/8/8/8/K7 w - -' \
>     'k7/8/8/8/8/8/8/KRR5 b - -' 'k7/8/8/8/8/8/8/KQ6 w - -' 'kr6/8/8/8/8/8/8/KR6 w - -' | xargs; done
true true true false false
true true true false false

# The square of the pawn, with the double step and with the pawn just past it.
$ wyl test chess/pawn_square '8/8/8/k7/7P/8/8/K7 b - -' '8/8/8/8/2k4P/8/8/K7 b - h3' '8/8/8/8/1k5P/8/8/K7 b - h3' \
>     '8/8/8/8/8/1k6/7P/K7 w - -' '8/8/8/8/8/2k5/7P/K7 w - -' 'k7/7p/1K6/8/8/8/8/8 b - -' | xargs
true false true true false true

$ wyl explain chess/pawn_square '8/8/8/k7/7P/8/8/K7 b - -' | sed "/^$/,\$d"
pawn_square is true
  line 2 of 2
    holds  material KPvK
    holds  enemy pawn at _
    suffers safely_queened by move(piece: pawn)
      in 4 moves, with the best play: Ka4 h5 Ka3 h6 Kb3 h7 Kc2 h8=Q
$ wyl explain chess/pawn_square '8/8/8/8/2k4P/8/8/K7 b - -' | sed "/^$/,\$d"
pawn_square is false
  line 1 of 2
    holds  material KPvK
    fails  holds own pawn at _  (chess/pawn_square:9)
           it is false here
  line 2 of 2
    holds  material KPvK
    holds  enemy pawn at _
    fails  suffers safely_queened by move(piece: pawn)  (chess/pawn_square:13)
           it is false here
      Kd4 escapes

# Only castling gets the king there at once, for either colour, and only while the right stands.
$ echo "use chess concept quick material KRvK forces (enemy king at g8) within 1" >quick.wyl
> for way in "" --slow; do wyl test $way quick.wyl '8/8/8/8/k7/8/8/4K2R w '{K,-}' -' '4k2r/8/8/8/K7/8/8/8 b '{k,-}' -' | xargs; done
true false true false
true false true false

# The solver, the generator and the test interpreter agree through captures and crownings, on a
# goal about the last move, and where one contest is the goal of another.
$ cat >kings.wyl <<'.'
> game kings extends checkers
> board 6 x 6 only dark
> start "B:W13-18:B1-6"
> goal robbed when last jump
> concept wins material MvM, KMvM forces loss
> concept soon material MvM, KMvM forces loss within 3
> concept loses material KvM suffers loss
> concept robs material KMvK forces robbed by any
> concept walks material MMvK suffers (enemy king at _) by step(piece: man)
> concept steers material MMvM forces loses within 2
> concept holds_out material KvM holds not loses
> .
> wyl verify kings.wyl --pieces 3
reference evaluator: compared 5767 positions (a sample) and 460 verdicts; 0 differ
wins: 6984 true, 77474 false, 0 unknown; 0 differ
soon: 4330 true, 80128 false, 0 unknown; 0 differ
loses: 148 true, 84310 false, 0 unknown; 0 differ
robs: 9842 true, 74616 false, 0 unknown; 0 differ
walks: 4972 true, 79486 false, 0 unknown; 0 differ
steers: 16 true, 84442 false, 0 unknown; 0 differ
holds_out: 872 true, 83586 false, 0 unknown; 0 differ

$ echo "use chess concept big material KRBNvK forces mate" >big.wyl && wyl test big.wyl 'k7/8/8/8/8/8/8/KR6 w - -'
big.wyl:1:39: error: this cannot be solved: KRBNvK has 2.15e+09 placements, and the limit for solving is 1e+08
    1 | use chess concept big material KRBNvK forces mate
      |                                       ^~~~~~~~~~~
[2]

# A solution that is interrupted leaves no header, and no recognizer in the cache.
$ echo "use chess concept slow material KRvKN forces mate" >slow.wyl && export XDG_CACHE_HOME=$PWD/cache
> timeout -s INT 0.3 wyl compile slow.wyl -o slow.h; echo $? slow.*
> WYL_CC= timeout -s INT 0.3 wyl test slow.wyl 'kn6/8/8/8/8/8/8/KR6 w - -'; echo $?; grep -rls wyl_test_0 cache | wc -l
124 slow.wyl
124
0
