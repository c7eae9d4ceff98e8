# The check of includes that `make lint` runs.

$ mkdir low middle high other; printf '%s\n' low 'middle low' 'high middle/only.h' > table
$ check() { echo "#include \"$2\"" > "$1"; "$ROOT/tests/lint/layers" table "$1"; }
$ check middle/a.c low/b.h && check high/a.c middle/only.h && check high/a.c high/b.h
$ check low/a.c middle/b.h
low/a.c:1: error: low may not include middle/b.h
[1]
$ check other/a.c low/b.h
other/a.c:1: error: other is not in table
[1]

# A header allows itself alone, and not its folder or what that may use.
$ check high/a.c middle/b.h; check high/a.c low/b.h
high/a.c:1: error: high may not include middle/b.h
high/a.c:1: error: high may not include low/b.h
[1]

# The table cannot describe a cycle.
$ printf '%s\n' 'low middle' 'middle low' > table; check low/a.c low/b.h
table:1: error: middle is not on an earlier line
[1]

# wyl's own table keeps the commands to the public header.
$ mkdir -p compiler/cli; cp "$ROOT/compiler/layers" table
$ check compiler/cli/a.c compiler/api/libwyl.h; check compiler/cli/a.c compiler/api/api.h
compiler/cli/a.c:1: error: compiler/cli may not include compiler/api/api.h
[1]
