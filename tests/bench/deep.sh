# Deep searches, against the last release, which is built from the repository's history.

mkdir released
git -C "$ROOT" archive "${RELEASE:-b181683}" | tar -x -C released
MAKEFLAGS='' make -s -C released -j "$(nproc)" OUT=out out/wyl >/dev/null

# race NAME CONCEPT FILE TARGET
race() {
    local scan="scan $2 -c -j 1 $3"
    expect "$(WYL_CC=cc eval "released/out/wyl $scan")" "wyl $scan"
    rounds=2 best_times "wyl $scan" "released/out/wyl $scan"
    local each=("${best[@]}") i
    for i in 0 1; do each[i]=$(calculate "printf \"%.1f\", 1000 * ${best[i]} / $(wc -l <"$3")"); done
    ratio_row "$1, a position" "${each[0]}" "${each[1]}" us "the release" "$4"
}

wyl positions chess "$(unpacked games/lichess.pgn)" | awk 'NR % 30 == 0' >real.fen
cat >mate.wyl <<'END'
use chess/mate_within_2
concept mate_in_three holds mate_within_2
or exists move forall move holds mate_within_2
END
cat >gain.wyl <<'END'
use chess
concept gain_in_five exists move forall move exists move goal lose_material
or exists move forall move exists move forall move exists move goal lose_material
END
race "Mate within three moves" mate.wyl real.fen 5
race "A gain within five plies" gain.wyl real.fen 5

stones gomoku 15 21 120 20000 >many.fen
head -n 1000 many.fen >few.fen
stones hex 11 10 89 20000 >hex.fen
race gomoku/open_four gomoku/open_four many.fen 20
race gomoku/open_three gomoku/open_three few.fen 20
race hex/fork hex/fork hex.fen 20
