# Large programs: loading 1,000 concepts of two moves, and compiling again after one of 50 is edited.

# concepts COUNT
concepts() {
    local first second third taken n=0
    echo 'use chess'
    for taken in queen rook bishop knight pawn; do
        for first in pawn knight bishop rook queen king; do
            for second in pawn knight bishop rook queen king; do
                for third in pawn knight bishop rook queen king; do
                    ((n++ < $1)) || return 0
                    echo "concept c$n exists move(piece: $first) forall move(piece: $second)" \
                        "exists move(piece: $third, takes: $taken)"
                done
            done
        done
    done
}

concepts 1000 >large.wyl
position='q3k3/8/8/3N4/8/8/8/4K3 w - -'
load="WYL_CC=tcc /usr/bin/time -f %M -o peak wyl test large.wyl '$position'"
expect "$(wyl test --slow large.wyl "$position")" "$load"
rounds=3 best_times "$load"
limit_row "Test 1,000 concepts, with no cache" "${best[0]}" ms 2000
limit_row "Its peak memory" "$(($(cat peak) / 1000))" MB 300

concepts 50 >edited.wyl
compile="WYL_CC=cc wyl test edited.wyl '$position'"
rounds=1 best_times "$compile"
all=${best[0]}
sed -i '2s/takes: queen/takes: rook/' edited.wyl
rounds=1 best_times "$compile"
expect "$(wyl test --slow edited.wyl "$position")" "$compile"
ratio_row "Compiling 50 concepts after one is edited" "${best[0]}" "$all" ms "all of them" 10
