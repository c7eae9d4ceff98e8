# A program that uses a generated header. The depfile lists every .wyl file that went into the
# header, so an edit to any of them writes it again.
WYL    ?= wyl
CFLAGS ?= -O2

forks: forks.c knight_fork.h
	$(CC) $(CFLAGS) $< -o $@

%.h: %.wyl
	$(WYL) compile $< -o $@ --depfile $@.d

-include knight_fork.h.d
