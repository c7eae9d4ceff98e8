# The runner of these transcripts can fail, counts each command, and refreshes only what is stale.

$ printf '%s\n' '# About.' '$ x=1' '$ echo $x \' '> two' '1 two' '' '# Wrong output.' \
>     '$ echo new' 'old' '' '# Wrong status.' '$ false' '$ true' 'extra' > sample.t
$ "$ROOT/tests/run" sample.t > report
[1]
$ tail -n 1 report
2 passed, 3 failed

$ "$ROOT/tests/run" --refresh sample.t > /dev/null; sed 's/^/|/' sample.t
|# About.
|$ x=1
|$ echo $x \
|> two
|1 two
|
|# Wrong output.
|$ echo new
|new
|
|# Wrong status.
|$ false
|[1]
|$ true
$ "$ROOT/tests/run" sample.t | tail -n 1
5 passed, 0 failed

# A sample has every input, unless it is told otherwise.
$ SAMPLE_EVERY= sample a 'b c' d; SAMPLE_EVERY=2 sample a 'b c' d
a
b c
d
a
d

# A transcript that ends early, one with no command, and a script that fails.
$ printf '$ exit\n$ true\n' > early.t; : > empty.t; echo false > fails.sh
$ "$ROOT/tests/run" --data . early.t empty.t fails.sh | tail -n 1
0 passed, 4 failed
