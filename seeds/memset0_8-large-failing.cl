// A Radeon 4850 without cl_khr_byte_addressable_store built these kernels, then lost some 8- and 16-bit stores.
// This is the 8-bit form at the reported size, where byte 7,445 stayed non-zero.
//@ case 1
//@ buffer memory uchar[36864] = 0xa5
//@ run memset0_8(memory) global 36864 local 256
//@ expect memory = 0
__kernel void memset0_8(__global uchar *memory) {
    memory[get_global_id(0)] = 0;
}
