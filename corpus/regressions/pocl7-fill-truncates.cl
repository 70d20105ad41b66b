// pocl 7.1: wrong result: clEnqueueFillImage truncates a normalised channel.
//@ case 1
//@ image out 1x1 rgba snorm_int16
//@ fill out size 1 with float4(-0.875, 0.125, 0.75, 0.9370575)
//@ expect out = -28671 4096 24575 _
