// One pass of a bitonic sorting network. The host loops over stage and pass.
__kernel
void bitonicPass(__global int * keys, const uint stage, const uint passOfStage, const uint ascending)
{
	uint threadId = get_global_id(0);
	uint distance = 1 << (stage - passOfStage);
	uint left  = (threadId % distance) + (threadId / distance) * 2 * distance;
	uint right = left + distance;

	bool up = ((threadId >> stage) & 1) ? !ascending : ascending;
	int a = keys[left], b = keys[right];
	keys[left]  = up ? min(a, b) : max(a, b);
	keys[right] = up ? max(a, b) : min(a, b);
}
