// rusticl 22.3: build refused: two files are compiled to different versions of SPIR-V, and do not link.
//@ case 1
//@ link f inline
//@ run k(int(0)) global 1 local 1
void f(void) {}

__kernel void k(int a) {
    int b = 0 + a;
}
