# The fuzz targets pass on their seeds, and on every input that once made one of them fail.

$ "$ROOT/tests/fuzz/run" 0 rules positions games archives
rules
positions
games
archives
