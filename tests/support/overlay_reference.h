/* A slow stamper for version 1 of the overlay's log. It works from the saved bytes and shares no
 * code with the library: it tries every texel near a mark, with no tiles, in 64-bit integers. */
#pragma once
#include <stddef.h>
#include <stdint.h>

enum { LOG_HEADER = 104, LOG_RECORD = 32 };

/* Every mipmap level, one after the other, as 16-bit RGBA. */
typedef struct overlay_texels {
    uint16_t *values;
    size_t count;
} overlay_texels;

overlay_texels overlay_reference(const unsigned char *log, uint32_t last_tick);
uint32_t overlay_crc(const unsigned char *bytes, size_t size);

/* Writes a little-endian number into a log, and mends the checksum. */
void overlay_patch(unsigned char *log, size_t size, size_t offset, int bytes, uint32_t value);
