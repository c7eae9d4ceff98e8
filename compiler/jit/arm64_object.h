/* Prepares ARM64 object files for libtcc's linker. */
#ifndef WYL_JIT_ARM64_OBJECT_H
#define WYL_JIT_ARM64_OBJECT_H

/* Rewrites a relocatable ELF object in place, without the relocations of loads and stores, which
 * libtcc 0.9.27 lacks. The object must be well formed, and aligned in memory as for any type. The
 * result does not suit a linker that merges constants. An object for another processor is left as
 * it is. */
void arm64_object_resolve_loads(char *object);

#endif
