# Everything that is built goes to $(OUT).
OUT      ?= out
CFLAGS   ?= -O2 -g
WARNINGS  = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
COMPILE   = $(CC) -std=c11 -D_GNU_SOURCE -I. -I$(OUT) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

SOURCES = $(wildcard compiler/*/*.c runtime/*.c runtime/*/*.c)
OBJECTS = $(SOURCES:%.c=$(OUT)/%.o)

all: $(OBJECTS)

$(OUT)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

-include $(OBJECTS:.o=.d)
