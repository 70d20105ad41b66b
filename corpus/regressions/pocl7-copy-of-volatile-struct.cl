// pocl 7.1: crash: a struct with a volatile member is copied there and back.
//@ case 1
//@ run k(int(0)) global 1 local 1
struct S { int m[2]; volatile int m2 __attribute__((aligned(8))); };

__kernel void k(int a) {
    struct S b = {{a}};
    struct S c = b;
    b = c;
}
