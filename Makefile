# Everything that is built goes to $(OUT). Sources are found by where they lie.
OUT      ?= out
CFLAGS   ?= -O2 -g
DATA     ?= ../shared/data
BASELINE ?= ../shared/baseline

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
DIALECT  = -std=c11 -D_GNU_SOURCE -I. -I$(OUT)
COMPILE  = $(CC) $(DIALECT) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP
LINK     = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,--as-needed
LIBS     = -larchive -lzstd -lz -lxxhash -ldl -lm

find = $(sort $(shell find $(wildcard $1) $2))

SOURCES   := $(call find,compiler runtime grammar,-name '*.c')
EMBEDDED  := $(call find,domains,-type f ! -name '.*') $(call find,runtime,-name '*.inc')
FOLDERS   := $(call find,compiler runtime grammar domains,-type d)
GRAMMAR   := $(patsubst %,$(OUT)/%,$(basename $(wildcard grammar/*.l grammar/*.y)))
GENERATED := $(GRAMMAR:=.c) $(OUT)/embedded_files.c
MAIN      := $(OUT)/compiler/cli/main.o
OBJECTS   := $(filter-out $(MAIN),$(SOURCES:%.c=$(OUT)/%.o)) $(GENERATED:.c=.o)
SUPPORT   := $(patsubst %.c,$(OUT)/%.o,$(wildcard tests/support/*.c))
UNITS     := $(patsubst %.c,$(OUT)/%,$(wildcard tests/unit/test_*.c))
COMPILED  := $(MAIN) $(OBJECTS) $(SUPPORT) $(UNITS:=.o)

.PHONY: all test clean
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(OUT)/wyl

# The program

$(OUT)/wyl: $(MAIN) $(OUT)/libwyl.a
	$(LINK) $^ $(LIBS) $(LDLIBS) -o $@

# What lists files depends on their folders, and so notices when one comes or goes.
$(OUT)/libwyl.a: $(OBJECTS) $(OUT)/libtcc.o $(FOLDERS)
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

$(OUT)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(GENERATED:.c=.o): %.o: %.c
	$(COMPILE) -c $< -o $@

$(COMPILED): | $(GRAMMAR:=.h)

$(OUT)/grammar/%.c $(OUT)/grammar/%.h: grammar/%.y
	@mkdir -p $(@D)
	bison -Wall --defines=$(OUT)/grammar/$*.h -o $(OUT)/grammar/$*.c $<

$(OUT)/grammar/%.c $(OUT)/grammar/%.h: grammar/%.l
	@mkdir -p $(@D)
	flex --header-file=$(OUT)/grammar/$*.h -o $(OUT)/grammar/$*.c $<

$(OUT)/embedded_files.c: compiler/base/embed.sh $(EMBEDDED) $(FOLDERS)
	@mkdir -p $(@D)
	@sh $< $(EMBEDDED) > $@

# libtcc exports hundreds of short names. This copy exports only its interface.
$(OUT)/libtcc.o:
	@mkdir -p $(@D)
	$(LD) -r --whole-archive "$$($(CC) -print-file-name=libtcc.a)" -o $@
	objcopy --wildcard --keep-global-symbol='tcc_*' $@

# Tests

$(OUT)/tests/support.a: $(SUPPORT)
	@mkdir -p $(@D) && rm -f $@
	@$(AR) qcs $@ $^

$(UNITS): %: %.o $(OUT)/tests/support.a $(OUT)/libwyl.a
	$(LINK) $^ $(LIBS) $(LDLIBS) -lcmocka -o $@

test: $(OUT)/wyl $(UNITS)
	@OUT=$(OUT) tests/run

clean:
	rm -rf $(OUT)/*

-include $(COMPILED:.o=.d)
