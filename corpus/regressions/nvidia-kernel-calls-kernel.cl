// nvidia 580.178: build refused: a kernel that calls a kernel, with -cl-opt-disable.
//@ case 1
//@ options -cl-opt-disable
//@ run k2() global 1 local 1
__kernel void k(void) {}

__kernel void k2(void) {
    k();
}
