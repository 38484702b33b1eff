/* A log as bytes: writing it, and checking and reading it. */
#include "effects/marks/internal.h"

/* Every version starts with the magic, its number and its length, and ends with the checksum. */
static const unsigned char elem__saved_magic[8] = {0x89, 'E', 'L', 'O', 'V', '\r', '\n', 0x1A};

enum {
    ELEM__SAVED_VERSION = 2,
    ELEM__SAVED_PREFIX = 16,
    ELEM__SAVED_HEADER = 104,
    ELEM__SAVED_RECORD = 32,
    ELEM__SAVED_CHECKSUM = 4
};

/* CRC-32 as in PNG and zlib. */
static uint32_t elem__saved_checksum(const unsigned char *bytes, size_t size) {
    uint32_t table[256], sum = 0xFFFFFFFF;
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1) * 0xEDB88320;
    }
    for (size_t i = 0; i < size; i++)
        sum = table[(sum ^ bytes[i]) & 255] ^ sum >> 8;
    return ~sum;
}

/* Little-endian numbers of up to four bytes, at a cursor. */
static void elem__saved_put(unsigned char **at, uint32_t value, int bytes) {
    for (int i = 0; i < bytes; i++)
        *(*at)++ = (unsigned char)(value >> 8 * i);
}

static uint32_t elem__saved_get(const unsigned char **at, int bytes) {
    uint32_t value = 0;
    for (int i = 0; i < bytes; i++)
        value |= (uint32_t)(*at)[i] << 8 * i;
    *at += bytes;
    return value;
}

static int32_t elem__saved_get_signed(const unsigned char **at, int bytes) {
    int64_t sign = (int64_t)1 << (8 * bytes - 1);
    return (int32_t)(((int64_t)elem__saved_get(at, bytes) ^ sign) - sign);
}

static void elem__saved_put_vector(unsigned char **at, elem__vec v) {
    const double parts[3] = {v.x, v.y, v.z};
    for (int i = 0; i < 3; i++) {
        uint64_t bits;
        memcpy(&bits, parts + i, sizeof bits);
        elem__saved_put(at, (uint32_t)bits, 4);
        elem__saved_put(at, (uint32_t)(bits >> 32), 4);
    }
}

/* What is not finite reads as farther off than any region. */
static elem__vec elem__saved_get_vector(const unsigned char **at) {
    double parts[3];
    for (int i = 0; i < 3; i++) {
        uint64_t bits = elem__saved_get(at, 4);
        bits |= (uint64_t)elem__saved_get(at, 4) << 32;
        memcpy(parts + i, &bits, sizeof bits);
        parts[i] = elem__finite(parts[i]) ? elem__clamp(parts[i], -1e30, 1e30) : 1e30;
    }
    return elem__v(parts[0], parts[1], parts[2]);
}

ELEM__PRIVATE size_t elem__saved_size(size_t count) {
    return ELEM__SAVED_HEADER + count * ELEM__SAVED_RECORD + ELEM__SAVED_CHECKSUM;
}

static void elem__saved_put_record(unsigned char **at, const elem__record *record) {
    elem__saved_put(at, record->tick, 4);
    for (int i = 0; i < 2; i++)
        elem__saved_put(at, (uint32_t)record->center[i], 4);
    for (int i = 0; i < 4; i++)
        elem__saved_put(at, (uint32_t)(i < 2 ? record->across : record->up)[i % 2], 2);
    for (int i = 0; i < 3; i++)
        elem__saved_put(at, record->color[i], 2);
    elem__saved_put(at, record->seed, 2);
    elem__saved_put(at, record->opacity, 1);
    elem__saved_put(at, record->softness, 1);
    elem__saved_put(at, record->shape, 1);
    elem__saved_put(at, record->erases, 1);
}

ELEM__PRIVATE elem__record elem__saved_record(const unsigned char *bytes, size_t index) {
    const unsigned char *at = bytes + ELEM__SAVED_HEADER + index * ELEM__SAVED_RECORD;
    elem__record record;
    record.tick = elem__saved_get(&at, 4);
    for (int i = 0; i < 2; i++)
        record.center[i] = elem__saved_get_signed(&at, 4);
    for (int i = 0; i < 4; i++)
        (i < 2 ? record.across : record.up)[i % 2] = (int16_t)elem__saved_get_signed(&at, 2);
    for (int i = 0; i < 3; i++)
        record.color[i] = (uint16_t)elem__saved_get(&at, 2);
    record.seed = (uint16_t)elem__saved_get(&at, 2);
    record.opacity = at[0];
    record.softness = at[1];
    record.shape = at[2];
    record.erases = at[3];
    return record;
}

/* The first version that has a shape. A log takes the least that holds all of its marks. */
static uint32_t elem__saved_version_of(int shape) {
    return shape <= ELEM_MARK_BULLET_HOLE ? 1 : shape <= ELEM_MARK_PUDDLE ? 2 : UINT32_MAX;
}

ELEM__PRIVATE void elem__saved_write(unsigned char *bytes, const elem__overlay_region *region,
                                     const elem__record *records, size_t count) {
    unsigned char *at = bytes + sizeof elem__saved_magic;
    memcpy(bytes, elem__saved_magic, sizeof elem__saved_magic);
    uint32_t version = 1;
    for (size_t i = 0; i < count; i++)
        if (elem__saved_version_of(records[i].shape) > version)
            version = elem__saved_version_of(records[i].shape);
    elem__saved_put(&at, version, 4);
    elem__saved_put(&at, (uint32_t)elem__saved_size(count), 4);
    elem__saved_put(&at, (uint32_t)count, 4);
    elem__saved_put(&at, (uint32_t)region->width, 4);
    elem__saved_put(&at, (uint32_t)region->height, 4);
    elem__saved_put(&at, (uint32_t)region->uv_space, 4);
    elem__saved_put_vector(&at, region->center);
    elem__saved_put_vector(&at, region->half[0]);
    elem__saved_put_vector(&at, region->half[1]);
    for (size_t i = 0; i < count; i++)
        elem__saved_put_record(&at, records + i);
    elem__saved_put(&at, elem__saved_checksum(bytes, (size_t)(at - bytes)), 4);
}

/* The checksum comes before the version, so that a damaged log is never called a newer one. */
static elem_result elem__saved_check_envelope(elem__env *env, const unsigned char *bytes,
                                              size_t size) {
    size_t magic = size < sizeof elem__saved_magic ? size : sizeof elem__saved_magic;
    if (magic > 0 && memcmp(bytes, elem__saved_magic, magic) != 0)
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT,
                          "the bytes are not an overlay log, or are corrupt from their start");
    if (size < ELEM__SAVED_PREFIX + ELEM__SAVED_CHECKSUM)
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT, "the log is truncated to %.0f bytes",
                          (double)size);
    const unsigned char *at = bytes + sizeof elem__saved_magic;
    uint32_t version = elem__saved_get(&at, 4), length = elem__saved_get(&at, 4);
    if (size != length)
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT, "the log is %s or corrupt: %.0f bytes, not %.0f",
                          size < length ? "truncated" : "padded", (double)size, (double)length);
    at = bytes + size - ELEM__SAVED_CHECKSUM;
    if (elem__saved_get(&at, 4) != elem__saved_checksum(bytes, size - ELEM__SAVED_CHECKSUM))
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT, "the log is corrupt: its checksum is wrong");
    if (version > ELEM__SAVED_VERSION)
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT,
                          "the log is of version %lu, newer than this release's %d",
                          (unsigned long)version, ELEM__SAVED_VERSION);
    if (version == 0 || size < elem__saved_size(0))
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT, "the log is corrupt: it has no valid header");
    return ELEM_OK;
}

/* Floats round differently under another origin, so regions need only agree to a texel. */
static elem_result elem__saved_check_region(elem__env *env, const unsigned char *at,
                                            const elem__overlay_region *region) {
    uint32_t width = elem__saved_get(&at, 4), height = elem__saved_get(&at, 4);
    if (width != (uint32_t)region->width || height != (uint32_t)region->height)
        return ELEM__FAIL(
            env, ELEM_ERROR_FORMAT, "the log is of another size: %lu x %lu texels, not %d x %d",
            (unsigned long)width, (unsigned long)height, region->width, region->height);
    if (elem__saved_get(&at, 4) != (uint32_t)region->uv_space)
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT,
                          "the log is of another region: its uv_space is not this overlay's");
    double miss = elem__length(elem__sub(elem__saved_get_vector(&at), region->center));
    for (int i = 0; i < 2; i++)
        miss += elem__length(elem__sub(elem__saved_get_vector(&at), region->half[i]));
    if (miss >
        2 * fmin(elem__length(region->half[0]) / width, elem__length(region->half[1]) / height))
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT,
                          "the log is of another region, up to %g metres from this one", miss);
    return ELEM_OK;
}

static const char *elem__saved_fault(const elem__record *record, uint32_t earlier_tick,
                                     uint32_t version) {
    if (record->tick < earlier_tick)
        return "tick";
    for (int i = 0; i < 2; i++) {
        if (record->center[i] < -ELEM__RECORD_MOST_CENTER ||
            record->center[i] > ELEM__RECORD_MOST_CENTER)
            return "centre";
        if (abs(record->across[i]) > ELEM__RECORD_MOST_AXIS ||
            abs(record->up[i]) > ELEM__RECORD_MOST_AXIS)
            return "size";
    }
    if (elem__saved_version_of(record->shape) > version)
        return "shape";
    return record->erases > 1 ? "mode" : NULL;
}

ELEM__PRIVATE elem_result elem__saved_check(elem__env *env, const unsigned char *bytes, size_t size,
                                            const elem__overlay_region *region, size_t *count) {
    ELEM__TRY(elem__saved_check_envelope(env, bytes, size));
    const unsigned char *at = bytes + sizeof elem__saved_magic;
    uint32_t version = elem__saved_get(&at, 4);
    at = bytes + ELEM__SAVED_PREFIX;
    *count = elem__saved_get(&at, 4);
    if (*count > ELEM_MAX_OVERLAY_MARKS || elem__saved_size(*count) != size)
        return ELEM__FAIL(env, ELEM_ERROR_FORMAT, "the log is corrupt: it cannot hold %.0f marks",
                          (double)*count);
    ELEM__TRY(elem__saved_check_region(env, at, region));
    uint32_t tick = 0;
    for (size_t i = 0; i < *count; i++) {
        elem__record record = elem__saved_record(bytes, i);
        const char *fault = elem__saved_fault(&record, tick, version);
        if (fault)
            return ELEM__FAIL(env, ELEM_ERROR_FORMAT,
                              "the log is corrupt: the %s of mark %lu is out of range", fault,
                              (unsigned long)i);
        tick = record.tick;
    }
    return ELEM_OK;
}
