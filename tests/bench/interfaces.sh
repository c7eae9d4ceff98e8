# A tactic of every game through each interface, on positions of seeded random games. Each takes a
# position's text and gives a verdict, and its peer is `wyl test`.

install_package
cc -O2 -I"$ROOT/compiler/api" "$BENCH/calls.c" "$OUT/libwyl.so.0" -Wl,-rpath,"$OUT" -o by_libwyl

# prepare GAME CONCEPT: writes the concept in that game as tactic.wyl, and builds each interface.
prepare() {
    sed -E "s/^use ${2%/*}\$/use $1/; s/^concept .*/concept tactic/; /^ *(example|near_miss) /d" \
        "$ROOT/domains/$2.wyl" >tactic.wyl
    wyl build tactic.wyl -o by_program --force &
    local building=$!
    wyl build tactic.wyl --shared -o tactic.so --force
    wait $building
    cc -O2 -I"$ROOT/runtime/built" "$BENCH/random_play.c" ./tactic.so -o random_play
    cc -O2 -I"$ROOT/runtime/built" -DBUILT "$BENCH/calls.c" ./tactic.so -o by_library
    wyl compile tactic.wyl -o tactic.h --force 2>/dev/null
    cc -O2 -march=native -I. -DHEADER='"tactic.h"' -DPOSITION="wyl_$1_position" -DPARSE="wyl_$1_parse" \
        -DHOLDS="wyl_$1_tactic" "$BENCH/calls.c" -o by_header
}

# race GAME CONCEPT
race() {
    prepare "$@"
    ./random_play 5000 >played.fen
    for _ in {1..20}; do cat played.fen; done >many.fen
    local names=("the built program" "the built library" libwyl "the header") i found took
    local runs=("wyl test tactic.wyl" "./by_program test" ./by_library ./by_libwyl ./by_header)
    WYL_CC=cc wyl test tactic.wyl <played.fen >verdicts
    for run in "${runs[@]}"; do WYL_CC=cc $run <played.fen | cmp - verdicts; done
    head -n 1 played.fen >one.fen
    best_times "${runs[@]/%/ <one.fen}"
    local starts=("${best[@]}")
    rounds=3 best_times "${runs[@]/%/ <many.fen}"
    limit_row "$1, the command on one position" "${starts[0]}" ms 25
    for i in 1 2 3 4; do
        ratio_row "$1, 100,000 by ${names[i - 1]}" "${best[i]}" "${best[0]}" ms "the command" 0.67
    done
    read -r took found < <(WYL_CC=cc PYTHONPATH=site "$PYTHON" "$BENCH/python_calls.py" 2 <many.fen)
    ((found == 20 * $(grep -c true verdicts || true)))
    ratio_row "$1, 100,000 from Python" "$took" "${best[0]}" ms "the command" 0.67
}

for game in chess chess960 atomic antichess threecheck kingofthehill horde racingkings; do race "$game" chess/fork; done
for concept in breakthrough/runner checkers/two_for_one connect4/fork crazyhouse/drop_fork draughts/two_for_one \
    gomoku/open_four hex/fork losalamos/skewer reversi/squeeze shogi/bishop_fork tictactoe/fork xiangqi/horse_fork; do
    race "${concept%/*}" "$concept"
done
