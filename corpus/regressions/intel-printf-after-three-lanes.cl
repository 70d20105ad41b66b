// intel 2026.22: wrong result: printf loses the argument after a 3-lane vector.
//@ case 1
//@ run k() global 1 local 1
//@ expect "1,1,12"
__kernel void k(void) {
    printf("%v3hld%u", (int3)(1), 2u);
}
