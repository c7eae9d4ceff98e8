# Headers on other targets: WebAssembly, ARM64 and Windows. Each compiles with no warning, has SIMD code
# where there are vectors, and agrees with the test interpreter.

$ flags=(-Wall -Wextra -pedantic -Werror -I.)
$ on_wasm() {
>     clang --target=wasm32-wasi -Wl,--stack-first,-z,stack-size=1048576 "${flags[@]}" "$@" -o program &&
>         node --no-warnings --experimental-wasi-unstable-preview1 "$ROOT/tests/programs/wasi.js" program
> }
$ on_simd128() { on_wasm -msimd128 "$@"; }
$ on_arm64_gcc() { aarch64-linux-gnu-gcc -static "${flags[@]}" "$@" -o program && qemu-aarch64 -cpu cortex-a72 program; }
$ on_arm64_clang() { clang --target=aarch64-linux-gnu -static "${flags[@]}" "$@" -o program && qemu-aarch64 -cpu cortex-a72 program; }

# For Windows, clang does not define __GNUC__. This takes the same path through a header, on this machine.
$ as_on_windows() { clang -fgnuc-version=0 -march=native "${flags[@]}" "$@" -o program && ./program; }

# Prints each of the targets on which the program's answers are not those expected.
$ agrees() {
>     for target in $1; do $target "${@:2}" < positions > answers && cmp -s answers expected || echo $target; done
> }
$ all='on_wasm on_simd128 on_arm64_gcc on_arm64_clang as_on_windows'

# Chess, with a search whose last plies are queued in blocks.
$ concepts='knight_fork skewer mate_in_1 mate_within_2'
$ for concept in $concepts; do wyl compile chess/$concept -o $concept.h; done
$ { wyl positions chess "$ROOT/examples/games.pgn" "$ROOT"/domains/chess/{knight_fork,skewer}.fen
>   echo 'k7/8/2K5/8/8/8/8/7R w - -'; echo 'k7/8/8 w'; echo 'k7/8/8/8/8/8/8/é6K w - -'
>   wyl positions chess "$ROOT/examples/games.pgn"; } > positions
$ for concept in $concepts; do wyl test --slow chess/$concept < positions > $concept 2> /dev/null; done
[2]
$ paste $concepts | sed 's/^error.*/error/' | tee expected | sort -u
error
false	false	false	false
false	false	false	true
false	false	true	true
false	true	false	false
true	false	false	false
$ agrees "$all" -std=c99 "$ROOT/tests/programs/answers.c"

# `verdicts TARGETS GAME/CONCEPT OPTION...` writes a header, and counts the kinds of answer expected.
$ verdicts() {
>     wyl compile "${@:2}" -o made.h; wyl test --slow $2 < positions > expected; sort -u expected | xargs
>     agrees "$1" -std=c99 $optimization -DHEADER='"made.h"' -DGAME=wyl_${2%/*} -DCONCEPT=${2#*/} "$ROOT/tests/programs/verdicts.c"
> }

# Optimized, and with --small.
$ sed -i '/^k7.8.8 w/d; /é/d' positions
$ verdicts 'on_simd128 on_arm64_gcc' chess/mate_in_1 --small; optimization=-O2 verdicts 'on_simd128 on_arm64_gcc' chess/skewer
false true
false true

# Boards of two words and of four, and pieces in hand. The positions are the examples of all the game's concepts.
$ for concept in xiangqi/horse_fork shogi/gold_on_head gomoku/open_four; do
>     wyl positions ${concept%/*} "$ROOT/domains/${concept%/*}"/*.fen > positions
>     verdicts 'on_wasm on_simd128 on_arm64_gcc as_on_windows' $concept
> done
false true
false true
false true

# Tables, and the other forms that answer without search.
$ { wyl generate checkers/trap --pieces 2; wyl generate checkers/trap_in_2 --pieces 2; } > positions
$ for method in table graph rules backprop; do verdicts 'on_wasm on_arm64_gcc' checkers/trap --pieces 2 --method $method; done
false true
false true
false true
false true

# Played moves, and a term-rewriting domain.
$ wyl compile "$ROOT/tests/programs/motif.wyl" -o motif.h; echo 'ply 14' > expected
$ echo '1. e4 e6 2. d4 d5 3. e5 Be7 4. Nf3 Nh6 5. Bd3 O-O 6. h4 Nf5 7. a3 Nh6 8. Bxh7+ Kxh7 9. Ng5+ Kg8 10. Qh5 *' |
>     wyl positions chess > positions
$ agrees 'on_wasm on_arm64_gcc' -std=c99 "$ROOT/tests/programs/played.c"
$ wyl compile integration/odd_cosine -o odd_cosine.h; printf '%s\n' true false error > expected
$ printf '%s\n' 'int(cos(x)^7, x)' 'int(cos(x)^4, x)' 'int(é' > positions
$ agrees 'on_wasm on_arm64_gcc' -std=c99 "$ROOT/tests/programs/integrals.c"

# Each target's lanes, and the vector instructions that shift its bitboards.
$ cat > block.c <<'END'
> #include "knight_fork.h"
> #include "mate_within_2.h"
> uint64_t forks(const wyl_chess_block *block) { return wyl_chess_knight_fork_block(block); }
> END
$ lanes() { clang -ffreestanding --target="$@" -dM -E block.c | sed -n 's/^#define WYL_LANES //p'; }
$ shifts() { clang -ffreestanding --target="${@:2}" "${flags[@]}" -O1 -S block.c -o - | grep -m 1 -c "$1"; }
$ for options in x86_64-pc-windows-msvc{,' -mavx2',' -mavx512f'} aarch64-{pc-windows-msvc,linux-gnu,apple-macos} \
>     wasm32{,' -msimd128'}; do echo $options $(lanes $options); done
x86_64-pc-windows-msvc 1
x86_64-pc-windows-msvc -mavx2 4
x86_64-pc-windows-msvc -mavx512f 8
aarch64-pc-windows-msvc 2
aarch64-linux-gnu 2
aarch64-apple-macos 2
wasm32 1
wasm32 -msimd128 2
$ shifts 'vpsllq.*ymm' x86_64-pc-windows-msvc -march=haswell -x c++
1
$ shifts 'vpsllq.*zmm' x86_64-pc-windows-msvc -march=icelake-server
1
$ shifts 'shl.*\.2d' aarch64-pc-windows-msvc
1
$ shifts 'i64x2.shl' wasm32 -msimd128
1

# Microsoft's own compiler defines __AVX2__ too, but has no vector types.
$ lanes x86_64-pc-windows-msvc -mavx2 -U__clang__
1
