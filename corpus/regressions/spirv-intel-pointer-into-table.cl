// intel 2026.22: wrong result: a program-scope pointer into a table reads another table, on the SPIR-V route.
//@ case 1
//@ options -cl-std=CL3.0
//@ buffer out uint[6]
//@ run k(out) global 2x3 local 1x1
//@ expect out = 0
__global uint table[11];
__global uint *__global table2 = &table[2];
__global uint table3[6];

__kernel void k(__global uint *out) {
    out[get_global_id(1) * 2u + get_global_id(0)] = table2[3];
    table3[get_global_id(1) * 2u + get_global_id(0)] = 1u;
}
