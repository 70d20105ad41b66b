// zink 26.2: crash: LLVM cannot copy a register, under LP_NATIVE_VECTOR_WIDTH=128.
// target: -d zink-sid+width4
//@ case 1
//@ buffer in uint[1]
//@ image in2 1x1 rgba ushort
//@ run k(in, uint(0), in2, uint(0)) global 2 local 2
//@ expect in = 0
//@ expect in2 = 0
__kernel void k(__global uint *in, uint a, __write_only image2d_t in2, uint b) {
    uint c[16];
    size_t d = 2;
    for (; d < 1; d += 1) {
        c[d >> a]++;
        write_imageui(in2, (int2)(get_global_id(0) + 1), (uint4)(1u));
        c[b]++;
    }
    for (; d < 2; d++)
        c[in[0] + a]++;
}
