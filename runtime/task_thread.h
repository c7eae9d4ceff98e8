/* Threads that work for a task, and so see when it is cancelled; see runtime/protected_call.h. */
#ifndef WYL_RUNTIME_TASK_THREAD_H
#define WYL_RUNTIME_TASK_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* How long a thread may wait for something before it calls task_cancelled again. */
enum { TASK_POLL_MS = 20 };

/* Could task_cancelled ever be true in this thread's task? */
bool task_is_cancellable(void);

/* Starts a thread in this thread's task. False if it cannot. */
bool task_thread_start(pthread_t *thread, void (*function)(void *context), void *context);

/* Waits for a thread to end. A host may listen for a cancellation only on the thread that began the
 * task, so this calls task_cancelled meanwhile. */
void task_thread_join(pthread_t thread);

#endif
