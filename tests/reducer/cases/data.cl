// Vectors, records, pointers, conversions and atomics in straight code.
//@ buffer out long[8]
//@ buffer in uchar[64] = iota
//@ buffer total int[1]
//@ run mix_all(out, in, total, bytes(010000000200000003000000), float4(1.5, 2, 3, 4)) global 4 local 2
struct Scale { int by, unused, plus; };
union Word { uint whole; uchar4 bytes; };
struct __attribute__((packed)) Pair { char low; long high; };

__kernel void mix_all(__global long *out, __global const uchar *in, __global int *total, struct Scale scale,
                      float4 factors) {
    size_t id = get_global_id(0);
    uchar8 wide = vload8(id, in);
    ushort4 narrow = convert_ushort4_sat(wide.lo) + (ushort4)(1, 2, 3, 4);
    union Word word;
    word.whole = as_uint(wide.hi);
    struct Pair pair = {1, 70000};
    int table[3] = {scale.by, scale.plus, 9};
    int *cursor = &table[1];
    pair.high += mad_sat((long)narrow.y, (long)*cursor, (long)word.bytes.x);
    atomic_add(total, (int)(factors.x * 2));
    out[id] = rotate(pair.high, 3L) + pair.low + get_local_size(0);
}
