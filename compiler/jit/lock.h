/* One mutex for what all engines of a process share: libtcc's global state, and the variables of a
 * cached library. Nothing that can call the host or raise an error may run while it is held. */
#ifndef WYL_JIT_LOCK_H
#define WYL_JIT_LOCK_H

void jit_lock(void);
void jit_unlock(void);

#endif
