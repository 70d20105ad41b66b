// Peeling the first iteration out of the counting loop crashed the driver, though only from about 2,000 iterations
// on, so a watchdog may have been the cause.
// This is the form before peeling.
//@ case 1
//@ buffer settings float[1] readonly = 0.0625
//@ buffer job uint[7] = 12 0x3fa00000 0x3f000000 0x3e800000 0x3f800000 0x3f000000 0x3f000000
//@ buffer voxels int[12] = -1 7
//@ run Build_testg1(settings, job, voxels) global 6 local 3
//@ expect voxels = 10 7 9 7 9 7 8 7 0 7 0 7
typedef struct {
    float precision;
} Settings;

typedef struct {
    float radius;
} Grid;

typedef struct {
    float x, y, z, radius, feed;
} Tool;

/* The buffer holds {12, {1.25}, {0.5, 0.25, 1, 0.5, 0.5}}. */
typedef struct {
    int instructions;
    Grid grid;
    Tool tool;
} Job;

typedef struct {
    int count, material;
} Voxel;

float tool_distance(__global Job *job, float precision, float3 position, __global Tool *tool) {
    float3 apart = fabs(position - (float3)(tool->x, tool->y, tool->z));
    return fmax(apart.x + apart.y + apart.z - job->tool.radius, precision);
}

int Testparseg1(__global Job *job, float precision, float3 start) {
    float radius = job->grid.radius;
    float3 position = start;
    bool touched = false;
    int done = 0;
    while (done < job->instructions && !touched) {
        touched = tool_distance(job, precision, position, &job->tool) <= radius;
        position.z += job->tool.feed;
        done++;
    }
    int count = 0;
    if (touched) {
        radius *= 3.0f;
        position = start;
        for (int i = 0; i < job->instructions; i++) {
            if (tool_distance(job, precision, position, &job->tool) <= radius) count++;
            position.z += job->tool.feed;
        }
    }
    return count;
}

__kernel void Build_testg1(__constant Settings *settings, __global Job *job, __global Voxel *voxels) {
    int id = get_global_id(0);
    float3 position = (float3)((float)(id % 2) * 1.5f, (float)(id / 2), 0.0f);
    voxels[id].count = Testparseg1(job, settings->precision, position);
}
