#include "compiler/jit/lock.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void jit_lock(void)
{
    pthread_mutex_lock(&lock);
}

void jit_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

/* A child of the host may open engines too, so no other thread may hold the lock at a fork. */
__attribute__((constructor)) static void guard_forks(void)
{
    pthread_atfork(jit_lock, jit_unlock, jit_unlock);
}
