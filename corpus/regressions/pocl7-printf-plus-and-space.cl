// pocl 7.1: wrong result: printf with the flags + and space.
//@ case 1
//@ run k() global 1 local 1
//@ expect "+1"
__kernel void k(void) {
    printf("%+ d", 1);
}
