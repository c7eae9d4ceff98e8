#include "compiler/output/overwrite.h"
