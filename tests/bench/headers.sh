# Generated headers against recognizers written directly in C++, on every position of masters.pgn.
# The baseline's own driver times both, and compares every answer.
wyl positions chess "$(unpacked games/masters.pgn)" >masters.fen
sh "$BASELINE/versus" "$OUT/wyl" <masters.fen >versus.txt || { cat versus.txt >&2 && false; }

ours=1 theirs=1 count=0
while read -r concept _ _ direct one block _; do
    faster=$(calculate "print ($one < $block ? $one : $block)")
    ratio_row "Header for $concept, a position" "$faster" "$direct" ns direct.hpp 1
    ours+=" * $faster" theirs+=" * $direct" count=$((count + 1))
done < <(sed '1d;$d' versus.txt)

mean() { calculate "printf \"%.2f\", ($1) ^ (1 / $count)"; }
ratio_row "Headers, geometric mean" "$(mean "$ours")" "$(mean "$theirs")" ns direct.hpp 2

# The same with narrower SIMD, and with none. The baseline needs BMI2 in any case.
for concept in knight_fork skewer mate_in_1 mate_within_2; do
    wyl compile "chess/$concept" -o "$concept.h"
done
for lanes in "AVX2:-mno-avx512f" "no vectors:-mno-avx2"; do
    g++ -std=c++17 -O3 -march=native "${lanes#*:}" -I. "$BASELINE/versus.cpp" -o versus
    ./versus <masters.fen >versus.txt || { cat versus.txt >&2 && false; }
    while read -r concept _ _ direct one block _; do
        faster=$(calculate "print ($one < $block ? $one : $block)")
        ratio_row "Header for $concept, ${lanes%:*}" "$faster" "$direct" ns direct.hpp 1
    done < <(sed '1d;$d' versus.txt)
done
