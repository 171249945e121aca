"""The system calls that a confined program may make. Any other, old or new, appears not to exist."""

import ctypes
import errno
import os
import socket
import tempfile
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

ALLOW, FAIL_WITH = 0x7FFF0000, 0x00050000
DO_NOTHING = FAIL_WITH | 0
MASKED_EQUAL = 7

ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile splice tee
    copy_file_range close close_range dup dup2 dup3 pipe pipe2 creat ftruncate fsync fdatasync flock
    fadvise64 readahead stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir rename renameat renameat2 link linkat
    unlink unlinkat symlink symlinkat readlink readlinkat mknod mknodat umask memfd_create
    brk mmap munmap mremap mprotect madvise msync mincore membarrier mlock munlock get_mempolicy
    fork vfork execve execveat exit exit_group wait4 waitid pidfd_open arch_prctl prctl capget
    set_tid_address set_robust_list rseq futex futex_waitv restart_syscall sched_yield
    sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min
    getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getresuid getresgid getgroups
    setuid setgid setresuid setresgid getpriority getrlimit setrlimit getrusage getcpu getrandom
    times uname sysinfo rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending
    rt_sigtimedwait sigaltstack signalfd signalfd4 pause alarm getitimer setitimer nanosleep time
    gettimeofday clock_gettime clock_getres clock_nanosleep timer_create timer_settime timer_gettime
    timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime eventfd eventfd2
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    sendto sendmsg sendmmsg recvfrom recvmsg recvmmsg shutdown getsockname getpeername getsockopt setsockopt
"""
# Landlock does not govern these, and even under bubblewrap root could use them on /dev/null.
IGNORED = """
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes utimensat futimesat
    sched_setaffinity setpriority
"""
UNSUPPORTED = """
    fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr
"""
SIGNALS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal"
GROUPS = "setsid setpgid"
WATCHES = "inotify_init inotify_init1 inotify_add_watch inotify_rm_watch"

NEW_NAMESPACES = 0x7E020000
SOCKET_TYPE = 0xF
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX
IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
# Copies, flags, locks, pipe sizes and seals. Not F_SETOWN, which can signal any process.
FCNTLS = (*range(8), 36, 37, 38, *range(1030, 1035))


class Test(NamedTuple):
    argument: int
    value: int
    mask: int = 0xFFFFFFFF


Rule = tuple[int, str, tuple[Test, ...]]


def _rules(namespaces: bool, signals: bool, network: bool) -> Iterator[Rule]:
    actions = {ALLOWED: ALLOW, IGNORED: DO_NOTHING, UNSUPPORTED: FAIL_WITH | errno.EOPNOTSUPP}
    actions[SIGNALS] = ALLOW if signals else FAIL_WITH | errno.EPERM
    # Without a namespace, staying in one process group is what lets the keeper end them all at once.
    actions |= {GROUPS: ALLOW, WATCHES: ALLOW} if namespaces else {GROUPS: DO_NOTHING}
    if network:
        actions["connect bind listen accept accept4" if namespaces else "connect"] = ALLOW
    yield from ((action, name, ()) for names, action in actions.items() for name in names.split())
    yield ALLOW, "clone", (Test(0, 0, NEW_NAMESPACES),)
    yield ALLOW, "prlimit64", (Test(0, 0),)
    yield from ((ALLOW, "ioctl", (Test(1, request),)) for request in IOCTLS)
    yield from ((ALLOW, "fcntl", (Test(1, request),)) for request in FCNTLS)
    # Landlock would let a file be emptied by opening it for reading with O_TRUNC.
    for name, flags in (("open", 1), ("openat", 2)):
        yield ALLOW, name, (Test(flags, 0, os.O_TRUNC),)
        yield from ((ALLOW, name, (Test(flags, mode, os.O_ACCMODE),)) for mode in (os.O_WRONLY, os.O_RDWR))
    # One of a pair of datagram sockets could send to any named socket.
    for kind in (socket.SOCK_STREAM, socket.SOCK_SEQPACKET):
        yield ALLOW, "socketpair", (Test(0, socket.AF_UNIX), Test(1, kind, SOCKET_TYPE))
    if network and namespaces:
        for family in (socket.AF_INET, socket.AF_INET6, socket.AF_NETLINK):
            yield ALLOW, "socket", (Test(0, family),)
    elif network:
        tcp = Test(0, socket.AF_INET), Test(1, socket.SOCK_STREAM, SOCKET_TYPE)
        yield from ((ALLOW, "socket", (*tcp, Test(2, protocol))) for protocol in (0, socket.IPPROTO_TCP))


class _Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


@cache
def compiled_filter(*, namespaces: bool, signals: bool, network: bool) -> bytes:
    """The filter as a BPF program. `signals` says that something else keeps them inside the jail."""
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(FAIL_WITH | errno.ENOSYS))
    try:
        for action, name, tests in _rules(namespaces, signals, network):
            number = library.seccomp_syscall_resolve_name(name.encode())
            if number < 0:  # Not on this architecture, or newer than the library.
                continue
            comparisons = (_Comparison * len(tests))(
                *(_Comparison(test.argument, MASKED_EQUAL, test.mask, test.value) for test in tests)
            )
            if library.seccomp_rule_add_array(context, action, number, len(tests), comparisons):
                raise OSError(f"libseccomp refused the rule for {name}")
        with tempfile.TemporaryFile() as file:
            if library.seccomp_export_bpf(context, file.fileno()):
                raise OSError("libseccomp could not compile the filter")
            file.seek(0)
            return file.read()
    finally:
        library.seccomp_release(context)
