#include "base/memory.h"

ELEM__PRIVATE void *elem__env_alloc(elem__env *env, size_t count, size_t size) {
    void *memory = NULL;
    if (size == 0 || count <= (size_t)-1 / 2 / size) {
        size_t bytes = count * size > 0 ? count * size : 1;
        if (!env->callbacks.allocate)
            memory = calloc(1, bytes);
        else if ((memory = env->callbacks.allocate(bytes, env->callbacks.user)) != NULL)
            memset(memory, 0, bytes);
    }
    if (!memory)
        elem__log(env, ELEM_ERROR_MEMORY, "out of memory for %.0f bytes",
                  (double)count * (double)size);
    return memory;
}

ELEM__PRIVATE void elem__env_free(elem__env *env, void *memory) {
    if (!env->callbacks.release)
        free(memory);
    else if (memory)
        env->callbacks.release(memory, env->callbacks.user);
}

/* The head of a pool's allocation; its size keeps what follows aligned. */
typedef union elem__block {
    struct {
        union elem__block *next, **link;
    } list;
    double alignment[2];
} elem__block;

ELEM__PRIVATE void *elem__pool_alloc(elem__pool *pool, size_t count, size_t size) {
    size_t most = (size_t)-1 / 2;
    size_t bytes = size > 0 && count > most / size ? most : count * size;
    elem__block *block = (elem__block *)elem__env_alloc(pool->env, 1, sizeof *block + bytes);
    if (!block)
        return NULL;
    block->list.next = pool->blocks;
    block->list.link = &pool->blocks;
    if (pool->blocks)
        pool->blocks->list.link = &block->list.next;
    pool->blocks = block;
    return block + 1;
}

ELEM__PRIVATE void elem__pool_free(elem__pool *pool, void *memory) {
    if (!memory)
        return;
    elem__block *block = (elem__block *)memory - 1;
    *block->list.link = block->list.next;
    if (block->list.next)
        block->list.next->list.link = block->list.link;
    elem__env_free(pool->env, block);
}

ELEM__PRIVATE void elem__pool_clear(elem__pool *pool) {
    for (elem__block *block = pool->blocks, *next; block; block = next) {
        next = block->list.next;
        elem__env_free(pool->env, block);
    }
    pool->blocks = NULL;
}

ELEM__PRIVATE elem_result elem__array_reserve(elem__pool *pool, void *pointer, size_t *capacity,
                                              size_t count, size_t keep, size_t size) {
    if (count <= *capacity)
        return ELEM_OK;
    size_t ample = *capacity + *capacity / 2, room = count > ample ? count : ample;
    void *items, *grown = elem__pool_alloc(pool, room, size);
    if (!grown)
        return ELEM_ERROR_MEMORY;
    memcpy(&items, pointer, sizeof items);
    if (keep > 0)
        memcpy(grown, items, keep * size);
    elem__pool_free(pool, items);
    memcpy(pointer, &grown, sizeof grown);
    *capacity = room;
    return ELEM_OK;
}
