# The system compiler, as a process. It is a script here, which waits while `hold` exists.
$ unset WYL_CC; mkdir bin; real=$(command -v gcc)
$ cat > bin/cc <<END; chmod +x bin/cc
> #!/bin/sh
> echo \$\$ > '$PWD/draft'; mv '$PWD/draft' '$PWD/pid'
> while test -e '$PWD/hold'; do sleep 0.02; done
> exec $real "\$@" -O0
> END
$ export PATH=$PWD/bin:$PATH
$ eventually() { for _ in {1..3000}; do eval "$1" && return; sleep 0.02; done; echo "never: $1"; }
$ alive() { kill -0 "$(cat pid)" 2>/dev/null; }
$ entries() { find "$XDG_CACHE_HOME" -name "$1" | wc -l; }
$ afresh() { rm -rf pid "$XDG_CACHE_HOME/wyl"; }
$ until_compiling() { while test ! -e pid; do yes '3/3/3 x' | head -n 20000; done; }

# It does not outlive a signal that ends wyl.
$ touch hold
$ for command in 'perft chess 12' 'build tictactoe -o program'; do for signal in INT TERM HUP; do
>     afresh; env --default-signal wyl $command & eventually 'test -e pid'
>     kill -$signal $!; wait $! 2>/dev/null; echo -n "$? "; eventually '! alive'
> done; done 2>/dev/null; echo; ls -A "$TMPDIR"
130 143 129 130 143 129 

# After a normal exit it fills the cache, at low priority.
$ afresh; until_compiling | wyl positions tictactoe > /dev/null
$ eventually '(($(cut -d " " -f 19 "/proc/$(cat pid)/stat") > $(nice) || $(nice) == 19))'
$ rm hold; eventually '(($(entries "*.so") == 1 && $(entries "background.*") == 0))'

# But not if others have taken all the slots.
$ touch hold; rm pid "$XDG_CACHE_HOME"/wyl/*; touch "$XDG_CACHE_HOME"/wyl/background.{0..3}
$ until_compiling | wyl positions tictactoe > /dev/null; eventually '! alive'; rm hold; entries 'background.*'
4

# A file system without flock gets native code, both by waiting and from the background.
$ gcc -o restricted "$ROOT/tests/programs/restricted.c"
$ afresh; WYL_CC=cc ./restricted flock wyl perft tictactoe 2; entries '*.so'
72
1
$ afresh; touch hold; until_compiling | ./restricted flock wyl positions tictactoe > /dev/null
$ rm hold; eventually '(($(entries "*.so") == 1))'

# Where executable memory is denied, the system compiler stands in for libtcc.
$ afresh; ./restricted memory wyl perft tictactoe 2; WYL_CC=tcc ./restricted memory wyl perft tictactoe 2
72
72
$ PATH=/nowhere ./restricted memory "$OUT/wyl" scan chess/mate_in_1 /dev/null
wyl: error: this system denies executable memory, so wyl needs a C compiler, but there is no cc, gcc or clang on the PATH
[2]
$ nm -u "$OUT/libtcc.o" | grep -o '\w*exit\w*'
tcc_exit_hook

# SIGCHLD may be ignored.
$ afresh; WYL_CC=cc env --ignore-signal=CHLD wyl perft tictactoe 2
72
$ env --ignore-signal=CHLD wyl build tictactoe -o program; ./program perft 2
72
