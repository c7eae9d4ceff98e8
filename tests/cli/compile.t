# `wyl compile`: where the header goes. header.t tests what is in it.

$ wyl compile checkers/trap -o trap.h
$ wyl compile checkers/trap | cmp - trap.h
$ wyl compile checkers/trap -o - | cmp - trap.h
$ { echo first; wyl compile checkers/trap -o /dev/stdout; } > both; tail -n +2 both | cmp - trap.h

# A failure leaves the old file, and nothing else.
$ mkdir safe; echo old > safe/trap.h
$ (ulimit -f 1; wyl compile checkers/trap -o safe/trap.h 2>&1) | cat
wyl: error: cannot write safe/trap.h: File too large
$ wyl compile absent.wyl -o safe/trap.h 2> /dev/null
[2]
$ ls -A safe; cat safe/trap.h
trap.h
old
$ wyl compile checkers/trap -o /dev/full
wyl: error: cannot write /dev/full: No space left on device
[2]
$ wyl compile checkers/trap -o absent/trap.h
wyl: error: cannot write absent/trap.h: No such file or directory
[2]

$ cp "$ROOT/domains/checkers/trap.wyl" 'my $trap #1.wyl'
$ wyl compile 'my $trap #1.wyl' -o './my $trap #1.wyl'
wyl: error: writing ./my $trap #1.wyl would overwrite a file that is being compiled
[2]
$ cmp "$ROOT/domains/checkers/trap.wyl" 'my $trap #1.wyl'

# make understands the depfile, which leaves out what is built in.
$ wyl compile 'my $trap #1.wyl' -o mine.h --depfile mine.d; cat mine.d
mine.h: my\ $$trap\ \#1.wyl
my\ $$trap\ \#1.wyl:
$ printf 'mine.h:\n\t@echo stale\ninclude mine.d\n' > Makefile
$ touch -d '1 hour ago' my*.wyl; make -s
$ touch -d '2 hours ago' mine.h; make -s
stale
$ wyl compile checkers/trap -o 'a;b.h' --depfile mine.d
wyl: error: a depfile cannot name 'a;b.h', since make would misread it
[2]
$ wyl compile checkers/trap --depfile mine.d
wyl: error: --depfile needs -o, with another file for the header
usage: wyl compile CONCEPT... [SCOPE] [--method M] [-o OUT.h] [OPTION]...
See 'wyl compile --help'.
[2]

$ wyl compile checkers/trap --prefix 'x(); int '
wyl: error: --prefix must be a letter, up to 61 letters, digits or '_', and a last '_', not 'x(); int '
[2]
$ wyl compile checkers/trap --prefix 9
wyl: error: --prefix must be a letter, up to 61 letters, digits or '_', and a last '_', not '9'
[2]
$ wyl compile checkers
wyl: error: 'checkers' names no concept; 'wyl --help' lists those that are built in
[2]
