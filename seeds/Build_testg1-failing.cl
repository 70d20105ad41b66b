// Peeling the first iteration out of the counting loop crashed the driver, though only from about 2,000 iterations
// on, so a watchdog may have been the cause.
// This is that form, with enough iterations.
//@ case 1
//@ buffer settings float[1] readonly = 0.0625
//@ buffer job uint[7] = 2048 0x3fa00000 0x3f000000 0x3e800000 0x3f800000 0x3f000000 0x3b800000
//@ buffer voxels int[4] = -1 7
//@ run Build_testg1(settings, job, voxels) global 2 local 2
//@ expect voxels = 1153 7 1025 7
typedef struct {
    float precision;
} Settings;

typedef struct {
    float radius;
} Grid;

typedef struct {
    float x, y, z, radius, feed;
} Tool;

/* The buffer holds {2048, {1.25}, {0.5, 0.25, 1, 0.5, 0.00390625}}. */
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
        if (tool_distance(job, precision, position, &job->tool) <= radius) count++;
        position.z += job->tool.feed;
        for (int i = 1; i < job->instructions; i++) {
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
