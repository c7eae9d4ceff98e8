# Material, `forces` and `suffers`.

# Material is of either colour, with either side to move, and nothing else will do.
$ echo "use chess concept rook_up material KRvK, KRRvK holds can move or holds any at _" | sed 's/holds can move or //' >up.wyl
> for way in "" --slow; do wyl test $way up.wyl 'k7/8/8/8/8/8/8/KR6 w - -' 'kr6/8/8/8/8/8/8/K7 w - -' \
>     'k7/8/8/8/8/8/8/KRR5 b - -' 'k7/8/8/8/8/8/8/KQ6 w - -' 'kr6/8/8/8/8/8/8/KR6 w - -' | xargs; done
true true true false false
true true true false false

# The square of the pawn, with the double step and with the pawn just past it.
$ wyl test chess/pawn_square '8/8/8/k7/7P/8/8/K7 b - -' '8/8/8/8/2k4P/8/8/K7 b - h3' '8/8/8/8/1k5P/8/8/K7 b - h3' \
>     '8/8/8/8/8/2k5/7P/K7 w - -' '8/8/8/8/8/3k4/7P/K7 w - -' 'k7/7p/2K5/8/8/8/8/8 b - -' | xargs
wyl: internal error: libtcc: <string>:321: error: ';' expected (got "rule_structure_of_1_pawn_square_entry_0")


$ wyl explain chess/pawn_square '8/8/8/k7/7P/8/8/K7 b - -'
pawn_square is true
  line 2 of 2
    holds  material KPvK
    holds  enemy pawn at _
    suffers safely_queened by move(piece: pawn)
      in 4 moves, with the best play: Ka4 h5 Ka3 h6 Kb3 h7 Kc2 h8=Q
$ wyl explain chess/pawn_square '8/8/8/8/2k4P/8/8/K7 b - -'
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

# Castling is the only way to mate at once here, and only while the right stands.
$ echo "use chess concept quick material KRvK forces mate within 1" >quick.wyl
> for way in "" --slow; do wyl test $way quick.wyl '8/8/8/8/8/8/8/k3K2R w K -' '8/8/8/8/8/8/8/k3K2R w - -' | xargs; done
wyl: internal error: libtcc: <string>:321: error: ';' expected (got "rule_structure_of_0_quick_entry_0")

false false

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
wyl: internal error: libtcc: <string>:1142: error: ';' expected (got "rule_structure_of_4_loses_entry_0")
[2]

$ echo "use chess concept big material KRBvKR forces mate" >big.wyl && wyl test big.wyl 'k7/8/8/8/8/8/8/KR6 w - -'
big.wyl:1:39: error: this cannot be solved: the scope has 4.29e+09 placements, and the limit is 4e+09
    1 | use chess concept big material KRBvKR forces mate
      |                                       ^~~~~~~~~~~
[2]

# An interrupted solution leaves nothing in the cache that a later run could take for it.
$ echo "use chess concept slow material KRvKN forces mate" >slow.wyl && mkdir cache
> XDG_CACHE_HOME=$PWD/cache WYL_CC= timeout -s KILL 0.3 wyl compile slow.wyl -o slow.h; ls slow.*
/tmp/tmp.GGrLYpqYhK/1/script: line 9:  2489 Killed                  XDG_CACHE_HOME=$PWD/cache WYL_CC= timeout -s KILL 0.3 wyl compile slow.wyl -o slow.h
slow.wyl
