# The report's integral: deriving its concept, and that concept's header against its slow definition.
term='int(cos(x)^7, x)' few=20000 many=2000000
wyl derive integration "$term" -o odd_cosine.wyl >/dev/null
wyl compile odd_cosine.wyl -o odd_cosine.h
cc -O2 -I. "$ROOT/tests/programs/integrals.c" -o integrals
for ((i = 0; i < few; i++)); do echo "$term"; done >integrals.txt

expect $many "./integrals '$term' $many"
expect $few "wyl test odd_cosine.wyl <integrals.txt | grep -c true"
expect $few "wyl test --slow odd_cosine.wyl <integrals.txt | grep -c true"
best_times "wyl derive integration '$term'" "./integrals '$term' $many" \
    "wyl test --slow odd_cosine.wyl <integrals.txt" "wyl test odd_cosine.wyl <integrals.txt"

limit_row "Derive $term" "${best[0]}" ms 1000
ratio_row "Header for that concept, with parsing" \
    "$(calculate "printf \"%.0f\", ${best[1]} * 1e6 / $many")" \
    "$(calculate "printf \"%.0f\", (${best[2]} - ${best[3]}) * 1e6 / $few")" ns "test --slow" 20
