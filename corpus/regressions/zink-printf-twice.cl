// zink 26.2: wrong result: from its sixth launch on, a kernel prints its text twice.
//@ case 1
//@ buffer memory ushort[20] = 42330
//@ buffer out3 uint[12]
//@ buffer out4 uint[12]
//@ run memset0_16_outer(memory, out3, out4) global 12 local 3
//@ expect memory = 42330
//@ expect out3 = 0
//@ expect out4 = iota
//@ expect "0007\n"
//@ expect "0 \n"
//@ expect "1 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,11 \n"
//@ expect "1,1,1,1"
__kernel void memset0_16_outer(__global ushort *memory, __global uint *out3, __global uint *out4) {
    if (get_global_id(0) == 0)
        printf("%.4hhX\n", (uchar)7);
    uint v3 = (uint)get_global_id(0);
    if (get_global_id(0) == 0)
        printf("%u \n", (uint)get_global_id(0));
    out4[get_global_id(0)] = out4[get_global_id(0)] * 31u + v3;
    printf("%hhi \n", (char)(size_t)1);
    printf("%v4hX", (ushort4)((ushort)(size_t)1));
    out3[get_global_id(0)] = out3[get_global_id(0)] * 31u + 0u;
}
