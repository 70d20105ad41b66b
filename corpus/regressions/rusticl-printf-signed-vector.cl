// rusticl 26.2: wrong result: printf shows the lanes of a char vector without their signs.
//@ case 1
//@ run k() global 1 local 1
//@ expect "-1,-1,-1,-1"
__kernel void k(void) {
    printf("%v4hhd", (char4)(-1));
}
