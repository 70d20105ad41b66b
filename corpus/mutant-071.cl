//@ case 1
//@ origin cldiverge 0.1.0 seed 1 case 2819 parent Build_testg1-working.cl steps host-swap-dimensions index-pointer space-stage-buffer call-helper
//@ buffer settings float[1] readonly = 0.0625
//@ buffer job uint[7] = 12 1067450368 1056964608 1048576000 1065353216 1056964608 1056964608
//@ buffer voxels int[12] = -1 7
//@ buffer in float[64] readonly = 2.5 -1 -5.5 9 6 -5 4 9.5 1 -1.5 -2 -5 3 2 -6 5.5 9.5 -5.5 4.5 -4 -5.5 10 0.5 9 2 0.5 -5.5 4 1.5 8.5 5 -2 4.5 3 5.5 9.5 8.5 -2.5 -4.5 -0.5 10 -4 1 8 7.5 -2 0.5 -1.5 7 4.5 -2.5 4.5 6.5 2 -3.5 -5.5 -4 4.5 2.5 6 -1 -3.5 -2.5 5
//@ buffer out ulong[24]
//@ buffer in2 ushort[64] readonly = 129 65499 1 31 65279 65437 40287 65407 65535 6897 34020 65534 59882 33 37479 0 0 7 18432 65535 65535 65534 65534 65534 8079 0 0 65535 255 32767 0 32767 0 41228 13176 65529 0 127 0 4095 1 65535 5157 9 65531 65491 65534 36526 51467 65531 65025 512 218 63489 0 12288 65529 65534 65528 255 16384 1 1 8
//@ run Build_testg1(settings, job, voxels, in, out, in2) global 1x1x6 local 1x1x3
struct Grid { float radius; };
struct Tool {
    float x;
    float y;
    float z;
    float radius;
    float feed;
};
struct Job { int instructions; struct Grid grid; struct Tool tool; };
struct Settings { float precision; };
struct Voxel { int count; int material; };

float tool_distance(__local struct Job *job, float precision, float3 position, __local struct Tool *tool) {
    float3 apart = fabs(position - (float3)(tool->x, tool->y, tool->z));
    return fmax(apart.x + apart.y + apart.z - job->tool.radius, precision);
}

int Testparseg1(__local struct Job *job, float precision, float3 start) {
    float radius = job->grid.radius;
    float3 position = start;
    bool touched = false;
    int done = 0;
    while (done < job->instructions && !touched) {
        touched = tool_distance(job, precision, position, &job[0].tool) <= radius;
        position.z += job->tool.feed;
        done++;
    }
    int count = 0;
    if (touched) {
        radius *= 3.0f;
        position = start;
        for (int i = 0; i < job->instructions; i++) {
            if (tool_distance(job, precision, position, &job->tool) <= radius)
                count++;
            position.z += job->tool.feed;
        }
    }
    return count;
}

__attribute__((noinline)) ulong2 helper(float a, ushort a2, __global const ushort *in2) {
    size_t item = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    ulong2 r = (ulong2)(0UL);
    float t = a;
    a2 = (ushort)get_local_id(1);
    if ((uint)a2 % 5u)
        a2 = (ushort)(a2 + (ushort)(a2 - in2[item + 49]));
    a2 = (ushort)(a2 + (ushort)((ushort)get_global_size(2) >> (ushort)3));
    ushort t2 = a2;
    r = (ulong2)(get_local_size(2)) + (ulong2)((ulong)t2);
    return r;
}

__kernel void Build_testg1(__constant struct Settings *settings, __global struct Job *job, __global struct Voxel *voxels, __global const float *in, __global ulong2 *out, __global const ushort *in2) {
    __local struct Job staged[1];
    for (uint i = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0); i < 1; i += get_local_size(0) * get_local_size(1) * get_local_size(2)) {
        size_t item = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
        size_t row = item * 2;
        ulong2 result = helper(in[item + 28], (ushort)41336, in2);
        out[row] += result;
        ulong2 result2 = helper(in[item + 28], (ushort)41336, in2);
        out[row + 1] = out[row + 1] * (ulong2)(31UL) + result2;
        staged[i] = job[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int id = get_global_id(2);
    float3 position = (float3)((float)(id % 2) * 1.5f, (float)(id / 2), 0.0f);
    voxels[id].count = Testparseg1(staged, settings->precision, position);
}
