// pocl 3.1 and 7.1: wrong result: printf of a string that is shorter than its precision and its width.
//@ case 1
//@ run k() global 1 local 1
//@ expect "         ab"
__kernel void k(void) {
    printf("%11.4s", "ab");
}
