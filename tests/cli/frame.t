# The frame around the commands.

$ wyl --version
wyl 0.1.0

$ wyl --version > /dev/full
wyl: error: cannot write standard output: No space left on device
[2]
