// clang-spirv 23.1: crash: llvm.experimental.cttz.elts cannot be selected.
//@ case 1
//@ run k() global 1 local 1
__kernel void k(void) {
    uint a = 0u;
    int b = 0;
    for (; b++ < 2;) {
        if (a % 2u)
            continue;
        a = a * 2u + 1u;
    }
}
