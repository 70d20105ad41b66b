// defined: ids and sizes in three dimensions with an offset, and arguments of every kind
//@ buffer out int[8]
//@ run k(out, bytes(0100000002000000), int3(3, 4, 5), float(0.5), null) global 2x2x2 local 1x2x1 offset 10x20x30
//@ expect out = 15 115 25 125 1015 1115 1025 1125
struct S { char a; int b; };
__kernel void k(__global int *out, struct S s, int3 v, float f, __global int *nothing) {
    size_t x = get_global_id(0) - 10, y = get_global_id(1) - get_global_offset(1), z = get_global_id(2) - 30;
    s.a += get_work_dim();
    v.z += !nothing;
    out[x + 2 * y + 4 * z] = 100 * get_group_id(0) + 10 * get_local_id(1) + 1000 * get_group_id(2) + s.a + s.b + v.z +
                             (int)(f * 2) + get_num_groups(2);
}
