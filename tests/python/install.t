# The package installs into fresh virtual environments from its wheel, its source distribution and a git URL.
# In each it runs the example, outside the checkout and with no program on the PATH.

$ zstd -q "$ROOT/examples/games.pgn" -o games.pgn.zst; cp "$ROOT/tests/python/example.py" .
$ pip() { "$1/bin/python" -m pip "${@:2}" &> said || cat said; }
$ try() {
>     "$PYTHON" -m venv --without-pip --system-site-packages "$1"
>     pip "$1" install --no-index --no-build-isolation --no-cache-dir "$2"
>     env -i PATH=/nonexistent HOME="$PWD" "$1/bin/python" -W error example.py
> }
$ try wheel "$OUT"/python/wyl-*.whl | tee expected
True [True, False, None]
rnb1kb1r/1pN1pppp/p4n2/3q4/8/8/PPPP1PPP/R1BQKBNR b KQkq - 0 5
r1bqkbnr/pppp1ppp/8/8/3QP3/P4N2/1Pn2PPP/RNB1KB1R w KQkq - 0 6
mate mateIn1 backRankMate rookEndgame oneMove
True True
  After 15-18: White plays 23x14, which takes the man on 18. Black has lost.
$ basename "$OUT"/python/wyl-*.whl | cut -d - -f 3,4; (cd wheel/lib/*/site-packages; ls -d wyl/{L*,lib*,py.*})
py3-none
wyl/LICENSE.libtcc
wyl/libwyl.so
wyl/py.typed

# These builds start from the objects that are built already, with one date. The Makefile still needs
# every source and header, and links the library from the sources that it finds.
$ cat > reuse <<'END'
> top=$PWD; cd "$OUT"; cp -r --parents compiler grammar prebuilt runtime embedded_files.? libtcc.o* "$top/out"
> cd "$top"; touch now; find out -exec touch -r now {} +; exec make CFLAGS=-O0 PREBUILT_CFLAGS=-O0 "$@"
> END
$ export MAKE="bash -e '$PWD/reuse'"

$ make -s -C "$ROOT" dist OUT="$PWD/dist"; tar -xf dist/wyl-*.tar.gz; mv wyl-*/ origin
$ (cd origin; git init -q; git add -A; git -c user.name=test -c user.email= commit -qm Import)
$ try git "git+file://$PWD/origin" | diff - expected

$ "$PYTHON" -m build --no-isolation --sdist --outdir source origin &> said || cat said; git -C origin status --short
$ try sdist source/wyl-*.tar.gz | diff - expected

# A build that fails says what it needs.
$ MAKE=false pip sdist install --no-index --no-build-isolation ./origin | grep -c 'cannot build libwyl.*make deps'
1
