// rusticl 26.2: wrong result: printf cuts the lanes of a long vector to 32 bits.
//@ case 1
//@ run k() global 1 local 1
//@ expect "4294967296,4294967296,4294967296,4294967296"
__kernel void k(void) {
    printf("%v4lu", (ulong4)(0x100000000UL));
}
