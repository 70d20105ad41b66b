// pocl 7.1: hang: compile time grows exponentially with a chain of conditional barriers.
//@ case 1
//@ run memset0_16(uint(2745203464)) global 16 local 8
__kernel void memset0_16(uint n) {
    if (n & 1u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    if (n & 2u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    if (n & 4u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    if (n & 8u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    if (n & 16u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    if (n & 64u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    if (n & 128u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    if (n & 256u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    if (n & 512u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    if (n & 1024u)
        barrier(CLK_GLOBAL_MEM_FENCE);
    if (n & 2048u)
        barrier(CLK_GLOBAL_MEM_FENCE);
}
