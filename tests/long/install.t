# From the source archive to a git repository, a clone, an install and a package. With all source gone,
# each installed wyl runs the README's job as a user who is not root. Nothing is written outside $top.

$ top=$(mktemp -d -p /tmp); trap 'rm -rf "$top"' EXIT; chmod 755 "$top"; cd "$top"; unset WYL_CC
$ make -s -C "$ROOT" dist OUT="$top/dist"; tar -xf dist/wyl-*.tar.gz; mv wyl-*/ origin
$ [[ ! -e $ROOT/.git ]] || git -C "$ROOT" ls-files | while read -r file; do [[ -e origin/$file ]] || echo "$file"; done
$ (cd origin; git init -q; git add -A; git -c user.name=test -c user.email= commit -qm Import)
$ git clone -q "file://$top/origin" clone
$ build() { make -s -j "$(nproc)" -C clone CFLAGS=-O0 PREBUILT_CFLAGS=-O0 "$@"; }
$ build install PREFIX="$top/my prefix"; build deb > /dev/null; cp clone/out/wyl_*.deb wyl.deb; git -C clone status --short

# uninstall removes all that install made, and nothing else.
$ mkdir -p staged/opt/bin; touch staged/opt/bin/other; build install DESTDIR="$top/staged" PREFIX=/opt
$ (cd staged/opt; find . -type f ! -path './share/doc/wyl/*/*' | sort)
./bin/other
./bin/wyl
./include/libwyl.h
./include/wyl.h
./lib/libwyl.so.0
./lib/pkgconfig/wyl.pc
./share/bash-completion/completions/wyl
./share/cmake/wyl/wyl-config-version.cmake
./share/cmake/wyl/wyl-config.cmake
./share/doc/wyl/CHANGELOG.md
./share/doc/wyl/LICENSE
./share/doc/wyl/LICENSE.libtcc
./share/doc/wyl/README.md
./share/man/man1/wyl.1
$ grep -c -e 'contain libtcc' -e '^Upstream-Name: Tiny C' -e 'Version 2.1, February 1999' staged/opt/share/doc/wyl/LICENSE.libtcc
3
$ build uninstall DESTDIR="$top/staged" PREFIX=/opt; find staged -type f -o -name '*wyl*'
staged/opt/bin/other

# Another libtcc is linked into the built tree, however old its file is, and only once.
$ marked() {
>     cp "$(cc -print-file-name=libtcc.a)" 'my libtcc.a'
>     cc -xc -c - -o mark.o <<< "const char tcc_mark[] = \"libtcc $1\";"; ar q 'my libtcc.a' mark.o
>     touch -d 2001-01-01 'my libtcc.a'
> }
$ marks() { grep -ahoE 'libtcc (one|two)' clone/out/{wyl,libwyl.so.0} | xargs; }
$ for mark in one two; do marked $mark; build LIBTCC="$top/my libtcc.a"; marks; done
libtcc one libtcc one
libtcc two libtcc two
$ build LIBTCC="$top/my libtcc.a" -q
$ build LIBTCC="$top/absent.a" 2>&1 | grep -c 'cannot find.*absent.a'
1
$ build; marks; build -q; clone/out/wyl perft chess 2

400
$ rm -rf origin clone dist

# Debian's checker has no complaint, and each override is needed.
$ lintian --allow-root --fail-on error,warning --display-info --show-overrides --color never wyl.deb | grep -e '^[EWO]' -e override | cut -d ' ' -f 1-3
O: wyl: link-to-shared-library-in-wrong-package
O: wyl: package-name-doesnt-match-sonames
$ dpkg-deb --fsys-tarfile wyl.deb | tar -xO ./usr/share/doc/wyl/changelog.gz | gunzip | dpkg-parsechangelog -l - -S Version | cmp - <(dpkg-deb -f wyl.deb Version)
$ dpkg-deb -f wyl.deb Maintainer
The wyl contributors <contributors@wyl.invalid>

# dpkg installs the package in a root of its own, and this machine has all that it depends on.
$ dpkg-checkbuilddeps -I -d "$(dpkg-deb -f wyl.deb Depends)" /dev/null
$ dpkg-deb -f wyl.deb Depends Built-Using | grep -o -e libzstd -e libarchive -e 'Using: tcc'
libzstd
libarchive
Using: tcc
$ mkdir -p root/var/lib/dpkg; touch root/var/lib/dpkg/status
$ packages() { PATH=$PATH:/usr/sbin:/sbin dpkg --root="$top/root" --log="$top/log" --path-include='*' --force-not-root,depends "$@" &> said || cat said; }
$ packages --install wyl.deb; cd root/usr/share/doc/wyl; grep -c -e 'Lesser General' -e '^MIT' copyright; ls LICENSE.libtcc; tar -tf wyl-*.tar.gz | grep -c '^[^/]*/Makefile'; cd "$top"
2
LICENSE.libtcc
1
$ pkg() { PKG_CONFIG_PATH=$(echo "$top"/root/usr/lib/*/pkgconfig) pkg-config "$@" wyl; }
$ cc root/usr/share/doc/wyl/examples/learn_trap.c $(pkg --cflags --libs) -o learn_trap

$ cat > job <<'END'
> set -e; (($(id -u) != 0)); cd; prefix=$1; export PATH=$1/bin:/usr/bin:/bin
> readme=$(sed -n '/^```console$/,/^```$/{/^```/!p;/^```$/q}' "$prefix/share/doc/wyl/README.md")
> cp -r "$prefix/share/doc/wyl/examples" .
> sed -n 's/^[$>] //p' <<< "$readme" | bash -e 2>&1 | diff - <(grep -v '^[$>] ' <<< "$readme")
> xz < examples/games.pgn | wyl scan fork.wyl -c
> PATH=$prefix/bin wyl build fork.wyl -o fork; ./fork scan examples/games.pgn -c
> cmake -S examples -B out -DCMAKE_PREFIX_PATH="$prefix" > /dev/null; cmake --build out > /dev/null
> wyl positions chess examples/games.pgn | out/forks | tail -n 1
> END
$ as_user=; ((UID != 0)) || as_user='setpriv --reuid=65534 --regid=65534 --clear-groups'
$ job() { chmod a+r job; mkdir -m 777 "$1"; $as_user env -i HOME="$top/$1" TMPDIR="$top/$1" bash job "$top/$2"; }
$ job home 'my prefix'
2
2
2 forks in 51 positions
$ job other_home root/usr
2
2
2 forks in 51 positions

$ packages --purge wyl; find root -name '*wyl*'
