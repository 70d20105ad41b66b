// A Radeon 4850 without cl_khr_byte_addressable_store built these kernels, then lost some 8- and 16-bit stores.
// This is the 128-bit form, which worked. The last four elements must stay as they are.
//@ case 1
//@ buffer memory uint[36] = 0xa55a1234
//@ run memset0_128(memory) global 8 local 4
//@ expect memory = 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0xa55a1234 0xa55a1234 0xa55a1234 0xa55a1234
__kernel void memset0_128(__global uint4 *memory) {
    memory[get_global_id(0)] = (uint4)(0);
}
