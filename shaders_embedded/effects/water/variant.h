/* Still water puts 0 in this file's place. */
#define ELEM_GPU_FLOWS 1
