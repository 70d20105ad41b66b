/* The worker exports these in place of libc's. POCL syncs every temporary file, and would mostly wait for the disk. */
#include <unistd.h>

int fsync(int fd) {
    (void)fd;
    return 0;
}

int fdatasync(int fildes) {
    (void)fildes;
    return 0;
}
