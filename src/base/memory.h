#pragma once
#include "base/report.h"

/* Zeroed memory for count * size bytes. NULL, logged, on failure. */
ELEM__PRIVATE void *elem__env_alloc(elem__env *env, size_t count, size_t size);
ELEM__PRIVATE void elem__env_free(elem__env *env, void *memory);

/* Allocations that are freed together. Freeing NULL does nothing. */
typedef struct elem__pool {
    elem__env *env;
    union elem__block *blocks;
} elem__pool;

ELEM__PRIVATE void *elem__pool_alloc(elem__pool *pool, size_t count, size_t size);
ELEM__PRIVATE void elem__pool_free(elem__pool *pool, void *memory);
ELEM__PRIVATE void elem__pool_clear(elem__pool *pool);

/* Gives a growing array room for `count` items of `size` bytes, and carries over the first `keep`.
 * `pointer` is the address of the array's pointer. On failure the array is as it was. */
ELEM__PRIVATE elem_result elem__array_reserve(elem__pool *pool, void *pointer, size_t *capacity,
                                              size_t count, size_t keep, size_t size);
#define ELEM__RESERVE(pool, items, capacity, count, keep) \
    elem__array_reserve(pool, &(items), &(capacity), count, keep, sizeof *(items))
