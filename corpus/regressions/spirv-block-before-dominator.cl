// clang-spirv 23.1: build refused: a block of nested loops comes before its dominator.
//@ case 1
//@ run k() global 1 local 1
__kernel void k(void) {
    for (uint i = 0; get_global_id(0); i = 1) {
        for (; get_global_id(0);) {}
    }
}
