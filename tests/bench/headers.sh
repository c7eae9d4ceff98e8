# Generated headers against recognizers written directly in C++, on every position of masters.pgn.
# The baseline's own driver times both, and compares every answer.
wyl positions chess "$(unpacked games/masters.pgn)" >masters.fen
for concept in knight_fork skewer mate_in_1 mate_within_2; do
    wyl compile "chess/$concept" -o "$concept.h"
done

# measure FLAG...: the baseline needs BMI2 in any case.
measure() {
    g++ -std=c++17 -O3 -march=native "$@" -I. "$BASELINE/versus.cpp" -o versus
    ./versus <masters.fen >versus.txt || { cat versus.txt >&2 && false; }
}

# rows NAME FORM TARGET [TARGET_OF_MEAN]: the form is `one`, or `faster` for the faster of that and blocks.
rows() {
    local ours=1 theirs=1 concept direct one block took
    while read -r concept _ _ direct one block _; do
        [[ $2 == one ]] && took=$one || took=$(calculate "print ($one < $block ? $one : $block)")
        ratio_row "Header for $concept, $1" "$took" "$direct" ns direct.hpp "$3"
        ours+=" * $took" theirs+=" * $direct"
    done < <(sed '1d;$d' versus.txt)
    (($# < 4)) || ratio_row "Headers, geometric mean, $1" "$(mean "$ours")" "$(mean "$theirs")" ns direct.hpp "$4"
}

mean() { calculate "printf \"%.2f\", ($1) ^ (1 / 4)"; }

measure
rows "one at a time" one 1.1
if grep -q avx512f /proc/cpuinfo; then
    rows AVX-512 faster 2 2.5
    measure -mno-avx512f
fi
rows AVX2 faster 1.2 1.6
measure -mno-avx2
rows "no vectors" one 1
