// A Radeon 4850 without cl_khr_byte_addressable_store built these kernels, then lost some 8- and 16-bit stores.
// This is the 8-bit form, which failed on every run. The last four elements must stay as they are.
//@ case 1
//@ buffer memory uchar[20] = 0xa5
//@ run memset0_8(memory) global 16 local 8
//@ expect memory = 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0xa5 0xa5 0xa5 0xa5
__kernel void memset0_8(__global uchar *memory) {
    memory[get_global_id(0)] = 0;
}
