# Headers that need no search: how long they take to make, how small they are, and how fast.
printf 'use chess\nconcept valid holds own king at _\n' >valid.wyl

# shuffled MATERIAL [OPTION...]: the valid positions of a material, in an order that is always the same.
shuffled() {
    wyl generate valid.wyl --material "$@" | awk 'BEGIN { srand(1) } { print rand(), $0 }' | sort | cut -d' ' -f2-
}

# made CONCEPT [OPTION...]: writes CONCEPT.h.
made() {
    env time -f '%e %M' -o cost.txt wyl compile "chess/$1" "${@:2}" -o "$1.h"
    read -r seconds peak <cost.txt
    limit_row "Compile $*, checked" "$seconds" s 30
    limit_row "Peak memory of that" $((peak / 1024)) MB 1024
}

# small CONCEPT LIMIT
small() {
    printf '#include "%s.h"\nbool holds(const wyl_chess_position *p) { return wyl_chess_%s(p); }\n' "$1" "$1" >alone.c
    gcc -Os -c alone.c
    limit_row "Code and data of $1" "$(size alone.o | awk 'NR == 2 { print $4 }')" B "$2"
}

# timer CONCEPT HEADER [OPTION...]: builds ./timer.
timer() {
    gcc -O2 -I. -DHEADER="\"$2\"" -DRECOGNIZER="wyl_chess_$1" "$BENCH/shuffled.c" "${@:3}" -o timer
}

best_times 'wyl compact checkers/trap --pieces 2'
limit_row "Generate and compact trap" "${best[0]}" ms 200

made kpk_win
small kpk_win 2500
shuffled KPvK >kpk.fen
timer kpk_win kpk_win.h -DFATHOM -lfathom
./timer "$DATA/syzygy" <kpk.fen >times.txt
{ read -r ours _ && read -r theirs _; } <times.txt
ratio_row "Header for kpk_win, a position" "$ours" "$theirs" ns libfathom 5

made krkn_lost_3
small krkn_lost_3 20000
shuffled KRvKN --shard 1/128 >krkn.fen
wyl compile chess/krkn_lost_3 --method proof -o proof.h
timer krkn_lost_3 proof.h
read -r theirs found < <(./timer <krkn.fen)
timer krkn_lost_3 krkn_lost_3.h
read -r ours same < <(./timer <krkn.fen)
((same == found))
ratio_row "Header for krkn_lost_3, a position" "$ours" "$theirs" ns "its proof" 1

made mate_within_2 --material KQvKR
made mate_within_2 --material KQvKP
