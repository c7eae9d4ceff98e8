/* usage: restricted memory|flock PROGRAM [ARGUMENT...]
 *
 * Runs a program under a seccomp filter that denies it executable memory, as systemd's
 * MemoryDenyWriteExecute does, or else flock, as some network file systems do. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Makes a system call fail where an argument has one of these bits. */
static int deny(unsigned call, unsigned argument, unsigned bits, unsigned error)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS,
                 offsetof(struct seccomp_data, args) + argument * sizeof(__u64)),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, bits, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 125;
    int failed = strcmp(argv[1], "memory") == 0 ? deny(SYS_mprotect, 2, PROT_EXEC, EPERM)
                                                : deny(SYS_flock, 1, LOCK_SH | LOCK_EX, ENOLCK);
    if (!failed)
        execvp(argv[2], argv + 2);
    perror("restricted");
    return 125;
}
