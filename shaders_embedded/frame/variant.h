/* The composite puts its own line in this file's place. This one has every part. */
#define ELEM_GPU_VARIANT 31
