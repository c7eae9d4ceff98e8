# The example, built with pkg-config against the installed library, and with its sanitizer if it has one.

$ make -s -C "$ROOT" -o all install OUT="$OUT" PREFIX="$PWD/prefix"
$ export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig LD_LIBRARY_PATH=$PWD/prefix/lib
$ sanitizer=$(nm -D prefix/lib/libwyl.so | sed -n 's/.* __asan_init/-fsanitize=address,undefined/p; s/.* __tsan_init/-fsanitize=thread/p')
$ link() { "$@" -Wall -Wextra -Werror $sanitizer $(pkg-config --cflags --libs wyl) -pthread; }
$ cp prefix/share/doc/wyl/examples/{learn_trap.c,broken.wyl} .; link gcc -std=c99 learn_trap.c -o learn_trap
$ (set -o pipefail; ./learn_trap | sort)
first.h: B:W23:B15 is a trap
first.h: B:W32:B1 is no trap
first.h: went on after broken.wyl:5:12: unknown action 'jmup'
second.h: B:W23:B15 is a trap
second.h: B:W32:B1 is no trap
second.h: went on after broken.wyl:5:12: unknown action 'jmup'
$ cmp first.h second.h; wyl learn checkers trap -e B:W10:BK2 -e W:W15:BK7 -o trap.wyl 2> /dev/null
$ for compiler in '' gcc; do rm first.h; WYL_CC=$compiler ./learn_trap | grep -c 'is a trap'; cmp first.h second.h; done
2
2

# The library has a soname and wyl's version. It exports the functions of its header and nothing else.
$ readelf -d learn_trap | grep -o 'libwyl[^]]*'; [[ $(wyl --version) == "wyl $(pkg-config --modversion wyl)" ]]
libwyl.so.0
$ declared=$(gcc -E -P prefix/include/libwyl.h | grep -o '\bwyl_[a-z_]*(' | tr -d '(' | sort)
$ diff <(echo "$declared") <(nm -D --defined-only prefix/lib/libwyl.so | cut -d ' ' -f 3 | sort)
$ readelf -d prefix/lib/libwyl.so | grep -c TEXTREL; readelf -lW prefix/lib/libwyl.so | grep -c 'GNU_STACK.* RW '
0
1

# One C++ program uses it beside a generated header and a built library. Compiled units have their own
# wyl_perft, which is neither hidden by the library's nor hides it.
$ WYL_CC=gcc wyl build tictactoe --shared -o prefix/lib/libtictactoe.so; wyl compile trap.wyl -o trap.h
$ nm -D --defined-only prefix/lib/libtictactoe.so | grep -vc ' wyl_game_'; grep -c ^wyl_game_ <<< "$declared"
0
0
[1]
$ cat > both.cpp <<'END'
> #include <libwyl.h>
> #include <wyl.h>
> #include "trap.h"
> int main()
> {
>     WylContext *context = wyl_open(nullptr);
>     const char *name = "checkers";
>     uint64_t count = 0;
>     wyl_perft(wyl_load(context, &name, 1), nullptr, 3, nullptr, &count);
>     wyl_close(context);
>     WylGame *game = wyl_game_open();
>     printf("%d %d\n", (int)count, (int)wyl_game_perft(game, nullptr, 3));
>     wyl_game_close(game);
> }
> END
$ link g++ both.cpp -ltictactoe -o both; WYL_CC=tcc ./both; WYL_CC=gcc ./both
302 504
302 504

# The program in the embedding guide.
$ sed -n '/^#include <libwyl.h>/,/^}/p' "$ROOT/docs/guides/embed-a-recognizer.md" > guide.c
$ link gcc -std=c99 guide.c -o guide; cp "$ROOT/examples/games.pgn" .; ./guide
2 forks
$ rm games.pgn; ./guide 2>&1 | grep -c games.pgn
1
