// A Radeon 4850 without cl_khr_byte_addressable_store built these kernels, then lost some 8- and 16-bit stores.
// This is the 16-bit form, which failed now and then. The last four elements must stay as they are.
//@ case 1
//@ buffer memory ushort[20] = 0xa55a
//@ run memset0_16(memory) global 16 local 8
//@ expect memory = 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0xa55a 0xa55a 0xa55a 0xa55a
__kernel void memset0_16(__global ushort *memory) {
    memory[get_global_id(0)] = 0;
}
