# Generated headers beside recognizers written directly in C++, on every position of masters.pgn.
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
