# Everything that is built goes to $(OUT). Sources are found by where they lie.
OUT      = out
PREBUILT = $(OUT)/prebuilt
DATA     = ../shared/data
BASELINE = ../shared/baseline
PREFIX  ?= /usr/local
PYTHON  ?= $(firstword $(wildcard /usr/bin/python3) python3)
SONAME   = libwyl.so.0
CFLAGS  ?= -O2 -g
PREBUILT_CFLAGS ?= -O2

LIBTCC         ?= $$($(CC) -print-file-name=libtcc.a)
LIBTCC_LICENCE ?= /usr/share/doc/libtcc-dev/copyright /usr/share/common-licenses/LGPL-2.1

# Each tool is the compiler's own unless it is set, so that CC alone chooses the target. A cross build
# also needs EMULATOR, a command that runs the target's programs.
tool     = $(if $(filter default undefined,$(origin $1)),$$($(CC) -print-prog-name=$2),$($1))
AR      := $(call tool,AR,ar)
LD      := $(call tool,LD,ld)
NM      := $(call tool,NM,nm)
OBJCOPY := $(call tool,OBJCOPY,objcopy)
STRIP   := $(call tool,STRIP,strip)

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
DIALECT  = -std=c11 -ffp-contract=off -D_GNU_SOURCE -I. -I$(OUT)
PIC      = -fPIC -fno-semantic-interposition
COMPILE  = $(CC) $(DIALECT) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(PIC) -pthread -MMD -MP
LINK     = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,--as-needed,--build-id
LIBS     = -ljansson -lcsv -lzstd -lz -lxxhash -ldl -lm

# A step names what it makes. With V=1 it prints its command.
STEP = $(if $(V),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo "  $@";))

find = $(sort $(shell find $(wildcard $1) $2))

SOURCES   := $(filter-out runtime/built/%,$(call find,compiler runtime grammar,-name '*.c'))
EMBEDDED  := $(call find,domains,-type f ! -name '.*') $(call find,runtime,-name '*.inc') \
             $(wildcard compiler/explain/page/* compiler/explain/*.css) compiler/motif/terms.wyl
FOLDERS   := $(call find,compiler runtime grammar domains,-type d)
GRAMMAR   := $(patsubst %,$(OUT)/%,$(basename $(wildcard grammar/*.l grammar/*.y)))
GENERATED := $(GRAMMAR:=.c) $(OUT)/embedded_files.c
MAIN      := $(OUT)/compiler/cli/main.o
OBJECTS   := $(filter-out $(MAIN),$(SOURCES:%.c=$(OUT)/%.o)) $(GENERATED:.c=.o)
SUPPORT   := $(patsubst %.c,$(OUT)/%.o,$(wildcard tests/support/*.c))
UNITS     := $(patsubst %.c,$(OUT)/%,$(wildcard tests/unit/test_*.c))
LINKABLE  := $(addprefix $(PREBUILT)/,program.o library.o start.o)
PLAIN     := $(patsubst %.c,$(PREBUILT)/%.o,$(call find,runtime,-name '*.c'))
TARGETS   := rules positions games archives
FUZZERS   := $(TARGETS:%=$(OUT)/tests/fuzz/%)
REPLAY    := $(OUT)/tests/fuzz/replay.o
PRINTERS  := $(OUT)/packaging/manual $(OUT)/packaging/completion
PRINTED   := $(OUT)/packaging/wyl.1 $(OUT)/packaging/wyl.bash
VERSIONED := $(OUT)/packaging/wyl.pc $(OUT)/packaging/wyl-config-version.cmake
COMPILED  := $(PRINTERS:=.o) $(MAIN) $(OBJECTS) $(SUPPORT) $(UNITS:=.o) $(FUZZERS:=.o) $(REPLAY)

.PHONY: all deps install uninstall dist deb python demo
.PHONY: test test-long test-data test-sanitized test-threads test-arm64 test-python fuzz bench clean
.PHONY: prepare build-sanitized build-threads build-arm64
.PHONY: lint lint-scripts lint-sources lint-symbols format
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(OUT)/wyl $(OUT)/$(SONAME) $(VERSIONED) $(PRINTED) $(OUT)/packaging/libtcc-licence

# Debian packages. Beside another goal, `deps` also installs what that needs.

PACKAGES        = gcc libc6-dev binutils flex bison libtcc-dev libarchive-dev libzstd-dev \
                  zlib1g-dev libxxhash-dev libjansson-dev libcsv-dev libedit2 $(PACKAGES_test)
PACKAGES_test   = libcmocka-dev g++ clang tcc zstd xz-utils bzip2 zip pgn-extract \
                  python3 pkgconf cmake ninja-build parallel mawk groff-base stockfish fairy-stockfish
PACKAGES_test-long = git chromium nodejs poppler-utils lintian lld wasi-libc libclang-rt-dev-wasm32 \
                  $(PACKAGES_deb) $(PACKAGES_test-arm64)
PACKAGES_test-arm64 = gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
PACKAGES_python = python3-cffi python3-setuptools python3-wheel python3-pip python3-venv python3-build
PACKAGES_test-python = $(PACKAGES_python) git python3-pandas mypy
PACKAGES_deb    = dpkg-dev
PACKAGES_fuzz   = libclang-rt-dev
PACKAGES_lint   = clang-format clang-tidy libfann-dev flake8 shellcheck eslint
PACKAGES_prepare = $(PACKAGES_lint) $(PACKAGES_test-long)
PACKAGES_bench  = libfann-dev libfathom-dev pgn-extract stockfish fairy-stockfish time procps \
                  $(PACKAGES_python)

deps:
	@sh .ci/install $(sort $(PACKAGES) $(foreach goal,$(MAKECMDGOALS),$(PACKAGES_$(goal))))

$(COMPILED) $(PLAIN) $(LINKABLE) $(GENERATED) $(GRAMMAR:=.h) $(OUT)/libtcc.o: | $(filter deps,$(MAKECMDGOALS))

# The program

$(OUT)/wyl: $(MAIN) $(OUT)/libwyl.a
	$(STEP)$(LINK) $(PROGRAM_LDFLAGS) $^ $(LIBS) $(LDLIBS) -o $@

# What lists files depends on their folders, and so notices when one comes or goes.
$(OUT)/libwyl.a: $(OBJECTS) $(OUT)/libtcc.o $(FOLDERS)
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

# The library has the same objects, as far as the functions of its header need them, and exports only
# those. It is never unloaded, since it may have registered a function to run at exit.
EXPORTS = ${shell sed -n 's/^[A-Za-z].*[ *]\(wyl_[a-z_]*\)(.*/\1/p' compiler/api/libwyl.h}

$(OUT)/$(SONAME): $(OUT)/libwyl.a
	@echo '{ global: $(EXPORTS:=;) local: *; };' > $@.map
	$(STEP)$(LINK) -shared -Wl,-soname=$(SONAME),--version-script=$@.map,-Bsymbolic,-z,nodelete \
	    $(EXPORTS:%=-u %) $< $(LIBS) $(LDLIBS) -o $@

$(OUT)/%.o: %.c
	@mkdir -p $(@D)
	$(STEP)$(COMPILE) -c $< -o $@

$(GENERATED:.c=.o): %.o: %.c
	$(STEP)$(COMPILE) -c $< -o $@

$(COMPILED): Makefile | $(GRAMMAR:=.h)

$(OUT)/grammar/%.c $(OUT)/grammar/%.h: grammar/%.y
	@mkdir -p $(@D)
	$(STEP)bison -Wall --defines=$(OUT)/grammar/$*.h -o $(OUT)/grammar/$*.c $<

$(OUT)/grammar/%.c $(OUT)/grammar/%.h: grammar/%.l
	@mkdir -p $(@D)
	$(STEP)flex --header-file=$(OUT)/grammar/$*.h -o $(OUT)/grammar/$*.c $<

$(OUT)/embedded_files.c: compiler/support/embed.sh $(EMBEDDED) $(LINKABLE) $(FOLDERS)
	@mkdir -p $(@D)
	@sh $< $(EMBEDDED) $(foreach file,$(LINKABLE),prebuilt/$(notdir $(file))=$(file)) > $@

VARIANTS = $(OUT)/runtime/read/built_in_variants.inc

$(VARIANTS): compiler/support/list_variants.sh $(filter domains/%.wyl,$(EMBEDDED))
	@mkdir -p $(@D)
	@sh $^ > $@

$(addsuffix /runtime/read/variant.o,$(OUT) $(PREBUILT)) $(OUT)/lint/runtime/read/variant.c.ok: $(VARIANTS)

# libtcc exports hundreds of short names, and may print and exit. This copy exports only its
# interface, and uses what compiler/jit/tcc.c defines in place of some of libc.
$(OUT)/libtcc.o: Makefile
	@mkdir -p $(@D)
	$(STEP)$(LD) -r --whole-archive "$(LIBTCC)" -o $@
	@$(OBJCOPY) --wildcard --keep-global-symbol='tcc_*' \
	    $(foreach name,exit mprotect,--redefine-sym $(name)=tcc_$(name)_hook) \
	    $(foreach name,stdout stderr environ,--redefine-sym $(name)=tcc_$(name)) $@
	@echo $(LIBTCC_SUMS) > $@.sums

# Another libtcc may well be older than the build, so a change is detected by name and checksum.
LIBTCC_SUMS = $$(cksum "$(LIBTCC)" $(LIBTCC_LICENCE) 2> /dev/null)
ifneq ($(shell { echo $(LIBTCC_SUMS); } 2> /dev/null),$(file < $(OUT)/libtcc.o.sums))
.PHONY: $(OUT)/libtcc.o
endif

# What `wyl build` links to. It takes none of CFLAGS, which may ask for sanitizers or for link-time
# optimisation. Each object has as much of the runtime as its entry points reach.

$(PLAIN): $(PREBUILT)/%.o: %.c
	@mkdir -p $(@D)
	$(STEP)$(CC) $(DIALECT) $(WARNINGS) $(CPPFLAGS) $(PREBUILT_CFLAGS) -fPIC -fvisibility=hidden \
	    -pthread -MMD -MP -c $< -o $@

$(PREBUILT)/runtime.a: $(PLAIN) $(FOLDERS)
	@rm -f $@
	@$(AR) qcs $@ $(PLAIN)

$(PREBUILT)/program.o $(PREBUILT)/library.o: $(PREBUILT)/%: $(PREBUILT)/runtime/built/% $(PREBUILT)/runtime.a
	$(STEP)$(CC) -r -nostdlib $^ -lgcc -o $@

# libtcc has no start-up code, and a machine with no compiler has none to lend it.
$(PREBUILT)/start.o:
	@mkdir -p $(@D)
	$(STEP)cp "$$($(CC) -print-file-name=crt1.o)" $@

# Installing. The man page and the completion are printed from the table of commands.

$(PRINTERS): %: %.o $(OUT)/libwyl.a
	$(STEP)$(LINK) $^ $(LIBS) $(LDLIBS) -o $@

$(OUT)/packaging/wyl.1: $(OUT)/packaging/manual packaging/manual.1
$(OUT)/packaging/wyl.bash: $(OUT)/packaging/completion packaging/completion.bash
$(PRINTED):
	$(STEP)$(EMULATOR) $< > $@ && cat $(word 2,$^) >> $@

VERSION  := $(shell sed -n 's/^.define WYL_VERSION "\(.*\)"/\1/p' runtime/version.h)
DOCUMENTS = README.md CHANGELOG.md LICENSE $(call find,docs examples domains,-type f)
TOP       = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))

$(VERSIONED): $(OUT)/%: %.in runtime/version.h
	@mkdir -p $(@D)
	$(STEP)sed 's/@VERSION@/$(VERSION)/' $< > $@

$(OUT)/packaging/libtcc-licence: packaging/libtcc-notice $(OUT)/libtcc.o
	@mkdir -p $(@D)
	$(STEP)cat $< $(LIBTCC_LICENCE) > $@ || \
	    echo "warning: set LIBTCC_LICENCE to libtcc's licence files before you distribute wyl" >&2

# Each is FILE:PLACE.
INSTALLED = $(OUT)/wyl:bin/wyl runtime/built/wyl.h:include/wyl.h \
            $(OUT)/$(SONAME):lib/$(SONAME) compiler/api/libwyl.h:include/libwyl.h \
            $(OUT)/packaging/wyl.pc:lib/pkgconfig/wyl.pc \
            $(OUT)/packaging/wyl.1:share/man/man1/wyl.1 \
            $(OUT)/packaging/wyl.bash:share/bash-completion/completions/wyl \
            packaging/wyl-config.cmake:share/cmake/wyl/wyl-config.cmake \
            $(OUT)/packaging/wyl-config-version.cmake:share/cmake/wyl/wyl-config-version.cmake \
            $(OUT)/packaging/libtcc-licence:share/doc/wyl/LICENSE.libtcc \
            $(foreach file,$(DOCUMENTS),$(file):share/doc/wyl/$(file))

install: all
	@for pair in $(INSTALLED); do \
	    install -D -m 644 "$${pair%:*}" "$(TOP)/$${pair##*:}" || exit; done
	@chmod 755 "$(TOP)/bin/wyl"
	@ln -sf $(SONAME) "$(TOP)/lib/libwyl.so"

uninstall:
	@for pair in $(INSTALLED) :lib/libwyl.so; do rm -f "$(TOP)/$${pair##*:}" || exit; done
	@for own in "$(TOP)/share/doc/wyl" "$(TOP)/share/cmake/wyl"; do \
	    test ! -d "$$own" || find "$$own" -type d -empty -delete || exit; done

ARCHIVE = $(OUT)/wyl-$(VERSION).tar.gz

dist:
	@mkdir -p $(OUT)
	tar --sort=name --owner=0 --group=0 --numeric-owner --mode=go=rX,u+w \
	    --transform='s,^,wyl-$(VERSION)/,S' -czf $(ARCHIVE) Makefile *.md *.toml LICENSE .ci .clang-* \
	    .eslintrc.json .gitattributes out/.gitignore compiler docs domains examples grammar packaging \
	    runtime tests

deb: all dist
	@rm -rf $(OUT)/deb
	@$(MAKE) --no-print-directory install DESTDIR=$(OUT)/deb PREFIX=/usr
	$(STRIP) --strip-unneeded --remove-section=.comment $(addprefix $(OUT)/deb/usr/,bin/wyl lib/$(SONAME))
	packaging/deb $(VERSION) $(OUT)/deb $(ARCHIVE) $(OUT)

# The Python package's wheel. Its build runs make again, for the library.
python: $(OUT)/$(SONAME) $(OUT)/packaging/libtcc-licence
	@rm -rf $(OUT)/python && mkdir -p $(OUT)/python
	$(STEP)WYL_OUT=$(OUT) MAKEFLAGS= $(PYTHON) -m build --no-isolation --wheel --outdir $(OUT)/python \
	    > $(OUT)/python/log 2>&1 || { cat $(OUT)/python/log; false; }

# From two positions to a C program

demo: $(OUT)/wyl
	@printf '\n== Learn the knight fork from two positions\n'
	cat domains/chess/knight_fork.fen
	@rm -f $(OUT)/knight_fork.wyl
	$(OUT)/wyl learn chess knight_fork domains/chess/knight_fork.fen -o $(OUT)/knight_fork.wyl
	cat $(OUT)/knight_fork.wyl
	@printf '\n== Find it in games\n'
	$(OUT)/wyl scan $(OUT)/knight_fork.wyl examples/games.pgn
	@printf '\n== Compile it to a header, and use that from C\n'
	$(OUT)/wyl compile $(OUT)/knight_fork.wyl -o $(OUT)/knight_fork.h
	$(CC) -O2 -I$(OUT) examples/forks.c -o $(OUT)/forks
	$(OUT)/wyl positions chess examples/games.pgn | $(OUT)/forks

# Tests

$(OUT)/tests/support.a: $(SUPPORT)
	@mkdir -p $(@D) && rm -f $@
	@$(AR) qcs $@ $^

$(UNITS): %: %.o $(OUT)/tests/support.a $(OUT)/libwyl.a
	$(STEP)$(LINK) $^ $(LIBS) $(LDLIBS) -lcmocka -o $@

$(OUT)/tests/unit/test_libwyl: private LIBS += \
    $(foreach name,memory_new memory_resize aligned_alloc,-Xlinker --wrap=$(name))

# Generated headers that programs among the tests and examples include.
CONCEPTS := integration/odd_cosine \
            gomoku/double_threat chess/knight_fork chess/skewer chess/mate_in_1 chess/mate_within_2 checkers/trap \
            tests/games/depots.wyl tests/programs/motif.wyl
HEADERS  := $(patsubst %,$(OUT)/headers/%.h,$(basename $(notdir $(CONCEPTS))))

$(HEADERS): $(OUT)/headers/%.h: $(OUT)/wyl
	@mkdir -p $(@D)
	$(STEP)$(EMULATOR) $< compile $(filter %/$* %/$*.wyl,$(CONCEPTS)) -o $@

$(OUT)/tests/fuzz/positions.o: private DIALECT += -isystem $(OUT)/headers
$(OUT)/tests/fuzz/positions.o: $(HEADERS)

$(FUZZERS): %: %.o $(if $(FUZZING),,$(REPLAY)) $(OUT)/libwyl.a
	$(STEP)$(LINK) $(FUZZING) $^ $(LIBS) $(LDLIBS) -o $@

# All that the tests and the lint need, so that several makes can then run at once.
prepare: all $(UNITS) $(FUZZERS) $(HEADERS)

test: prepare
	@OUT=$(OUT) tests/run

test-long: all $(UNITS)
	@OUT=$(OUT) tests/run tests/long/*.t

test-data: $(OUT)/wyl
	@OUT=$(OUT) tests/run --data "$(DATA)"

test-python: $(OUT)/wyl python
	@OUT=$(OUT) PYTHON=$(PYTHON) tests/run tests/python/*.t

# UBSan's checks of each pointer are slow, and ASan reports a null or stray one when it is used.
SANITIZED = -O1 -g1 -fsanitize=address,undefined -fno-sanitize=null,alignment,object-size,pointer-overflow \
            -fno-sanitize-recover=all

# The tests that spend their time searching, solving or training. QUICK=1 leaves them out under sanitizers.
SEARCHING = $(patsubst %,tests/cli/%.t,audit budget check compact compare endpoints games guides header_forms \
              many_moves miscompiled overwrite play play_tactics recall recursion search_order stepping_stones \
              structure symmetry tactics teach_played terms trained tutorial warnings) \
            $(patsubst %,tests/unit/test_%.c,learn motif play random_concepts reference_rules scope)
sanitized = $(filter-out $(if $(QUICK),$(SEARCHING)),$1)

# The tests start wyl thousands of times, and it starts sooner with less to relocate.
build-sanitized: $(LINKABLE)
	@$(MAKE) --no-print-directory prepare OUT=$(OUT)/sanitized PREBUILT=$(PREBUILT) \
	    CFLAGS='$(SANITIZED)' \
	    PROGRAM_LDFLAGS='-no-pie $(if $(findstring clang,$(CC)),,-static-libasan -static-libubsan)'

test-sanitized: build-sanitized
	@OUT=$(OUT)/sanitized SAMPLE_EVERY=4 tests/run $(call sanitized,$(wildcard tests/cli/*.t tests/unit/test_*.c))

# The tests that start threads.
THREADED = tests/unit/test_scan.c tests/unit/test_engine.c tests/unit/test_libwyl.c \
           tests/unit/test_scan_engine.c \
           $(patsubst %,tests/cli/%.t,scan generate verify threads libwyl incremental recall)

build-threads: $(LINKABLE)
	@$(MAKE) --no-print-directory OUT=$(OUT)/threads PREBUILT=$(PREBUILT) \
	    CFLAGS='-O1 -g1 -fsanitize=thread' all \
	    $(patsubst %.c,$(OUT)/threads/%,$(filter %.c,$(THREADED)))

test-threads: build-threads
	@OUT=$(OUT)/threads tests/run $(call sanitized,$(THREADED))

# wyl for ARM64, built against Debian's libraries in a folder of their own, and run by QEMU.
ARM64_ROOT      = $(abspath $(OUT)/arm64/sysroot)
ARM64_LIBRARIES = libtcc-dev libarchive-dev libzstd-dev libzstd1 zlib1g-dev zlib1g libxxhash-dev libxxhash0 \
                  libjansson-dev libjansson4 libcsv-dev libcsv3 libcmocka-dev libcmocka0
ARM64_LIBC      = /usr/aarch64-linux-gnu
ARM64_PATH      = $(ARM64_LIBC)/lib:$(ARM64_ROOT)/lib/aarch64-linux-gnu:$(ARM64_ROOT)/usr/lib/aarch64-linux-gnu
ARM64_CFLAGS    = -O1
ARM64_TESTS     = tests/arm64/*.t tests/cli/perft.t tests/cli/inputs.t tests/unit/test_terminal.c
ARM64 = OUT=$(OUT)/arm64 EMULATOR='qemu-aarch64 -cpu cortex-a72 -L $(ARM64_LIBC) -E LD_LIBRARY_PATH=$(ARM64_PATH)'

$(ARM64_ROOT).ok: .ci/sysroot | $(filter deps,$(MAKECMDGOALS))
	$(STEP).ci/sysroot arm64 $(ARM64_ROOT) $(ARM64_LIBRARIES) && touch $@

build-arm64: $(ARM64_ROOT).ok
	@$(MAKE) --no-print-directory $(ARM64) CC='aarch64-linux-gnu-gcc --sysroot=$(ARM64_ROOT)' \
	    CFLAGS='$(ARM64_CFLAGS) -Werror' all \
	    $(patsubst %.c,$(OUT)/arm64/%,$(filter %.c,$(ARM64_TESTS)))

test-arm64: build-arm64 $(OUT)/wyl
	@$(ARM64) NATIVE=$(abspath $(OUT)/wyl) PATH="$(CURDIR)/tests/arm64/bin:$$PATH" tests/run $(ARM64_TESTS)

SECONDS = 600

fuzz: $(LINKABLE)
	@$(MAKE) --no-print-directory $(TARGETS:%=$(OUT)/fuzz/tests/fuzz/%) OUT=$(OUT)/fuzz \
	    PREBUILT=$(PREBUILT) CC=clang FUZZING=-fsanitize=fuzzer \
	    CFLAGS='$(SANITIZED) -fsanitize=fuzzer-no-link'
	@OUT=$(OUT)/fuzz tests/fuzz/run $(SECONDS) $(or $(ONLY),$(TARGETS))

bench: $(OUT)/wyl $(OUT)/$(SONAME) $(if $(filter python interfaces,$(or $(ONLY),python)),python)
	@OUT=$(OUT) PYTHON=$(PYTHON) DATA="$(DATA)" BASELINE="$(BASELINE)" tests/bench/run $(ONLY)

# Style. A file's checks run again only when it, or a header, changes.

STYLED  := $(call find,compiler runtime grammar packaging tests examples,-name '*.[ch]' -o -name '*.inc')
STYLED  := $(filter-out runtime/generated/%.inc,$(STYLED)) # templates, with holes that are not C
TIDIED  := $(patsubst %,$(OUT)/lint/%.ok,$(filter %.c,$(STYLED)))
INCLUDED = -isystem $(OUT)/headers -Iruntime/built -Icompiler/api

# shellcheck cannot see that a function is called indirectly (SC2317), nor that a benchmark gets its
# variables from tests/bench/run (SC2154).
SCRIPTS    = $(wildcard .ci/* compiler/support/*.sh tests/data/*.sh tests/lint/layers tests/run tests/*/run \
                        tests/arm64/bin/*) \
             packaging/deb
SHELLCHECK = shellcheck --exclude=SC2317

# Only Debian's own Node.js finds Debian's modules unaided.
lint-scripts:
	NODE_PATH=/usr/share/nodejs eslint --format unix compiler/explain/page tests/programs
	flake8 --max-line-length=110 packaging/python tests tests/lint/links
	$(SHELLCHECK) $(SCRIPTS)
	$(SHELLCHECK) --shell=bash --exclude=SC2154 tests/bench/*.sh

# A linker takes the first definition that it finds in an archive, and says nothing of a second.
lint-symbols: $(OUT)/libwyl.a
	@$(NM) --extern-only --defined-only --portability --print-file-name $< | awk ' \
	    $$2 in first { print $$2 " is defined in " first[$$2] " and in " $$1; twice = 1 } \
	    { first[$$2] = $$1 } END { exit twice || !NR }'

lint-sources: $(TIDIED)

lint: lint-scripts lint-symbols lint-sources $(GENERATED)
	tests/lint/layers compiler/layers $(call find,compiler runtime grammar,-name '*.[chly]')
	clang-format --dry-run --Werror $(STYLED)
	$(CC) $(DIALECT) $(WARNINGS) -Werror -fsyntax-only $(GENERATED)

$(OUT)/lint/%.ok: % .clang-tidy $(filter-out %.c,$(STYLED)) | $(GRAMMAR:=.h) $(HEADERS)
	$(STEP)$(CC) $(DIALECT) $(INCLUDED) $(WARNINGS) -Werror -fsyntax-only $<
	@clang-tidy --quiet $< -- $(DIALECT) $(INCLUDED) $(WARNINGS) -fno-caret-diagnostics
	@mkdir -p $(@D) && touch $@

format:
	clang-format -i $(STYLED)

clean:
	rm -rf out/*

-include $(COMPILED:.o=.d) $(PLAIN:.o=.d)
