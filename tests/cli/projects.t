# The example project builds with Make and with CMake, and follows an edit to a file that is only used.

$ fork='4k3/1q6/3N4/8/8/8/8/6K1 b - -'
$ project() {
>     cp -r "$ROOT/examples" "$1"; echo 'use chess set victims = queen' > "$1/victims.wyl"
>     sed -i 's/^use chess/use "victims.wyl"/; s/takes: queen/takes: victims/' "$1/knight_fork.wyl"
>     touch -d '1 hour ago' "$1"/*
> }
$ edit() { sleep 0.05; sed -i s/queen/rook/ "$1/victims.wyl"; }
$ mkdir package; cp "$ROOT/packaging/wyl-config.cmake" "$OUT/packaging/wyl-config-version.cmake" package

$ project made; make -s -C made CFLAGS=; made/forks <<< "$fork" | tail -n 1; make -qs -C made
1 forks in 1 positions
$ edit made; make -s -C made CFLAGS=; made/forks <<< "$fork"
0 forks in 1 positions

$ for generator in 'Unix Makefiles' Ninja; do
>     project "$generator"
>     cmake -S "$generator" -B "$generator/out" -G "$generator" -Dwyl_DIR="$PWD/package" > /dev/null
>     build() { cmake --build "$generator/out" | grep -c Generating; "$generator/out/forks" <<< "$fork" | tail -n 1; }
>     echo $(build; build; edit "$generator"; build)
> done
1 1 forks in 1 positions 0 1 forks in 1 positions 1 0 forks in 1 positions
1 1 forks in 1 positions 0 1 forks in 1 positions 1 0 forks in 1 positions

# Built-in concepts, FILE:NAME, a prefix, and a header in a folder.
$ mkdir other; cp "$ROOT/examples/knight_fork.wyl" other/mine.wyl
$ printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(other NONE)' 'find_package(wyl REQUIRED)' \
>     'wyl_add_header(both HEADER a/b.h CONCEPTS mine.wyl:knight_fork chess/skewer PREFIX my_)' > other/CMakeLists.txt
$ cmake -S other -B other/out -Dwyl_DIR="$PWD/package" > /dev/null; cmake --build other/out > /dev/null
$ (cd other; wyl compile mine.wyl:knight_fork chess/skewer --prefix my_) | cmp - other/out/both_include/a/b.h

# Which requests a version of wyl satisfies.
$ cat > requests.cmake <<'END'
> foreach(request IN LISTS requests)
>     separate_arguments(words UNIX_COMMAND "${request}")
>     find_package(wyl ${words} QUIET PATHS "${CMAKE_CURRENT_LIST_DIR}/package" NO_DEFAULT_PATH)
>     if(wyl_FOUND)
>         message("${request}")
>     endif()
> endforeach()
> END
$ satisfies() {
>     sed "s/@VERSION@/$1/" "$ROOT/packaging/wyl-config-version.cmake.in" > package/wyl-config-version.cmake
>     cmake -Drequests="$2" -P requests.cmake 2>&1 | paste -sd ';'
> }
$ satisfies 0.1.0 '0;0.0;0.1;0.1.0;0.1.1;0.2;1;0.1 EXACT;0.1.0 EXACT'
0;0.1;0.1.0;0.1 EXACT;0.1.0 EXACT
$ satisfies 0.2.3 '0.1;0.2;0.2.1;0.2.4;0.10;0.2 EXACT;0.1...0.2.3;0.1...<0.2.3;0.1...<1;0.3...1'
0.2;0.2.1;0.1...0.2.3;0.1...<1
$ satisfies 1.2.0 '0.1;1;1.1;1.2;1.3;2;0.1...<2'
1;1.1;1.2;0.1...<2
