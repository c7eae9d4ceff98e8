#include "runtime/arena.h"
