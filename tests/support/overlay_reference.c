#include "support/overlay_reference.h"

#include <math.h>
#include <stdlib.h>

typedef long long fixed;
enum { ONE = 16384 };
#define PERCENT(n) ((n) * (fixed)ONE / 100)

static fixed floor_divide(fixed a, fixed b) {
    return a / b - (a % b < 0);
}

static fixed least(fixed a, fixed b) {
    return a < b ? a : b;
}

static fixed most(fixed a, fixed b) {
    return a > b ? a : b;
}

static fixed times(fixed a, fixed b) {
    return floor_divide(a * b, ONE);
}

static fixed blend(fixed a, fixed b, fixed t) {
    return a + times(b - a, t);
}

static fixed ramp(fixed inside, fixed width) {
    fixed t = least(most(inside, 0), width) * ONE / width;
    return times(times(t, t), 3 * ONE - 2 * t);
}

static fixed norm(fixed x, fixed y) {
    return (fixed)sqrt((double)(x * x + y * y));
}

static fixed lot(uint32_t seed, fixed x, fixed y) {
    uint32_t h = seed * 65536 ^ (uint32_t)(y * 256) ^ (uint32_t)x;
    h = (h ^ h >> 16) * 0x7FEB352D;
    h = (h ^ h >> 15) * 0x846CA68B;
    return h >> 18;
}

static fixed noise(uint32_t seed, fixed x, fixed y, int cells) {
    fixed rows[2];
    x = (x + 2 * ONE) * cells;
    y = (y + 2 * ONE) * cells;
    for (int i = 0; i < 2; i++)
        rows[i] = blend(lot(seed, x / ONE, y / ONE + i), lot(seed, x / ONE + 1, y / ONE + i),
                        ramp(x % ONE, ONE));
    return blend(rows[0], rows[1], ramp(y % ONE, ONE)) - ONE / 2;
}

static void turn(fixed *x, fixed *y) {
    fixed turned = floor_divide(-12081 * *x - 11067 * *y, ONE);
    *y = floor_divide(11067 * *x - 12081 * *y, ONE);
    *x = turned;
}

typedef struct spot {
    fixed x, y, radius, edge, edge_x, edge_y, softness;
    fixed coarse, medium, fine, streaks;
    uint32_t seed;
    fixed shade; /* a shape may lower it */
} spot;

static fixed soft(const spot *s, fixed radius, fixed edge) {
    return ramp(ONE - llabs(radius), blend(edge, most(edge, ONE), s->softness));
}

static fixed ellipse(spot *s) {
    return soft(s, s->radius, s->edge);
}

static fixed rectangle(spot *s) {
    return times(soft(s, s->x, s->edge_x), soft(s, s->y, s->edge_y));
}

static fixed spray(spot *s) {
    fixed grain = lot(s->seed + (uint16_t)s->x, (uint16_t)s->y, 0), disc = ellipse(s);
    return (disc + ramp(times(disc, PERCENT(125)) - grain, ONE / 4)) / 2;
}

static fixed bars(const spot *s, fixed along, int count) {
    fixed width = least(s->edge_y * count / 2, ONE) + PERCENT(6);
    fixed phase = (floor_divide(along * count, 2) + 16 * ONE) % ONE;
    return ramp(llabs(phase - ONE / 2) - PERCENT(20) + width / 2, width);
}

static fixed worn(const spot *s, fixed cover) {
    fixed left = PERCENT(85) + floor_divide(s->coarse, 2) + floor_divide(s->medium, 4) +
                 floor_divide(s->fine, 2);
    return times(cover, least(most(left, 0), ONE));
}

static fixed tread(spot *s) {
    fixed x = llabs(s->x);
    fixed grooves = ramp(least(x, llabs(x - PERCENT(48))) - PERCENT(4) + s->edge_x / 2, s->edge_x);
    fixed blocks = bars(s, s->y + x / 4 + (s->x > 0) * (ONE / 6), 6);
    return times(times(soft(s, x, s->edge_x), ramp(ONE - llabs(s->y), s->edge_y)),
                 worn(s, blend(PERCENT(12), ONE, times(grooves, blocks))));
}

static fixed footprint(spot *s) {
    fixed x = llabs(s->x), y = s->y, edge = s->edge * 3 / 2;
    fixed sole = ramp(ONE - norm(x, least(llabs(y - PERCENT(28)) * 7 / 5, ONE)), edge);
    fixed heel = ramp(ONE - norm(x * 4 / 3, least(most(-y - PERCENT(60), 0) * 5 / 2, ONE)), edge);
    fixed outline = most(times(sole, ramp(y + PERCENT(26), s->edge_y)),
                         times(heel, ramp(-y - PERCENT(38), s->edge_y)));
    return worn(s, times(outline, blend(PERCENT(25), ONE, bars(s, y + x / 8, 9))));
}

static fixed splat(spot *s) {
    fixed x = s->x + floor_divide(s->coarse, 16), y = s->y + floor_divide(s->medium, 32);
    fixed inside =
        PERCENT(40) + floor_divide(s->coarse, 4) + floor_divide(s->medium, 16) - s->radius;
    for (int ray = 0; ray < 22; ray++) {
        turn(&x, &y);
        fixed tip = blend(PERCENT(45), PERCENT(90), lot(s->seed, ray, 255));
        fixed weight = lot(s->seed, ray, 254);
        fixed size =
            times(blend(PERCENT(3), PERCENT(11), times(weight, weight)), PERCENT(130) - tip);
        fixed neck = tip - lot(s->seed, ray, 253) * 3 / 4 + PERCENT(22);
        fixed part = most(size - norm(x - tip, y),
                          least(times(neck - x, PERCENT(14)) - llabs(y), least(x, tip - x)));
        fixed fillet = most(PERCENT(6) - llabs(part - inside), 0);
        inside = most(inside, part) + 4 * times(fillet, fillet);
    }
    s->shade =
        blend(PERCENT(68), PERCENT(88) + floor_divide(s->coarse, 8) + floor_divide(s->medium, 16),
              ramp(inside, PERCENT(7) + s->edge));
    return ramp(inside + s->edge / 2, s->edge);
}

static fixed scorch(spot *s) {
    fixed rays = times(times(s->streaks, ramp(s->radius, PERCENT(60))), PERCENT(30));
    fixed rough = floor_divide(6 * s->coarse + 6 * s->medium + 3 * s->fine, 32);
    fixed soot = ramp(PERCENT(92) - s->radius + rays + rough, PERCENT(72));
    s->shade = ONE - times(soot, PERCENT(70));
    return times(soot, ramp(ONE - s->radius, PERCENT(20)));
}

static fixed bullet_hole(spot *s) {
    fixed x = s->x + floor_divide(2 * s->medium + s->fine, 32);
    fixed y = s->y + floor_divide(s->fine - 2 * s->medium, 32);
    fixed dark =
        ramp(PERCENT(17) + floor_divide(s->medium, 16) + s->edge - s->radius, PERCENT(3) + s->edge);
    for (int ray = 0; ray < 7; ray++) {
        turn(&x, &y);
        fixed tip = blend(PERCENT(50), PERCENT(95), lot(s->seed, ray, 255));
        fixed width = times(most(tip - x, 0), PERCENT(4));
        fixed off = llabs(y + times(x, lot(s->seed, ray, 254) / 2 - ONE / 4));
        fixed crack = times(ramp(width + s->edge - off, width + s->edge), ramp(3 * width, s->edge));
        dark = most(dark, (x > 0) * times(crack, PERCENT(80)));
    }
    fixed rim = PERCENT(38) + floor_divide(s->streaks, 8) + floor_divide(s->medium, 8) +
                floor_divide(s->coarse, 8);
    fixed crater = times(ramp(rim - s->radius, PERCENT(2) + s->edge),
                         PERCENT(85) - least(s->radius, ONE) / 2 + floor_divide(s->fine, 4));
    fixed dust = times(ramp(PERCENT(85) + floor_divide(s->streaks, 4) - s->radius, PERCENT(80)),
                       PERCENT(45) + floor_divide(s->fine, 4));
    s->shade = ONE - dark;
    return ONE - times(times(ONE - dust, ONE - crater), ONE - dark);
}

static fixed coverage(int shape, spot *s) {
    static fixed (*const shapes[])(spot *) = {ellipse,   rectangle, spray,  tread,
                                              footprint, splat,     scorch, bullet_hole};
    s->radius = norm(s->x, s->y);
    s->edge = ((llabs(s->x) + 1) * s->edge_x + (llabs(s->y) + 1) * s->edge_y) /
              (llabs(s->x) + llabs(s->y) + 2);
    s->shade = ONE;
    if (shape >= 3) {
        s->coarse = noise(s->seed, s->x, s->y, 3);
        s->medium = noise(s->seed, s->x, s->y, 9);
        s->fine = noise(s->seed, s->x, s->y, 25);
    }
    if (shape < 5)
        return shapes[shape](s);
    fixed x = s->x * ONE / (s->radius + 1), y = s->y * ONE / (s->radius + 1);
    s->streaks = noise(s->seed, x, y, 4) + floor_divide(noise(s->seed, x, y, 13), 2);
    return times(shapes[shape](s), ramp(ONE - s->radius, s->edge));
}

static uint32_t number(const unsigned char *at, int bytes) {
    return bytes ? at[0] + 256 * number(at + 1, bytes - 1) : 0;
}

static fixed share_of(fixed part, fixed area) {
    fixed unit = 1;
    while (area / unit >= 2 * ONE)
        unit *= 2;
    return part / unit * ((1 << 30) / (area / unit)) / 65536;
}

static void stamp(uint16_t *texels, fixed width, fixed height, const unsigned char *record) {
    fixed cx = (int32_t)number(record + 4, 4), cy = (int32_t)number(record + 8, 4);
    fixed ax = (int16_t)number(record + 12, 2), ay = (int16_t)number(record + 14, 2);
    fixed bx = (int16_t)number(record + 16, 2), by = (int16_t)number(record + 18, 2);
    fixed area = ax * by - ay * bx, reach = norm(ax, ay) + norm(bx, by) + 16;
    if (area <= 0)
        return;
    spot s = {.edge_x = most(least(norm(bx, by) * 12 * ONE / area, 2 * ONE), 1),
              .edge_y = most(least(norm(ax, ay) * 12 * ONE / area, 2 * ONE), 1),
              .softness = record[29] * ONE / 255,
              .seed = number(record + 26, 2)};
    for (fixed y = most((cy - reach) / 8, 0); y < least((cy + reach) / 8, height); y++)
        for (fixed x = most((cx - reach) / 8, 0); x < least((cx + reach) / 8, width); x++) {
            fixed dx = 8 * x + 4 - cx, dy = 8 * y + 4 - cy;
            fixed p = dx * by - dy * bx, q = ax * dy - ay * dx;
            if (llabs(p) >= area || llabs(q) >= area)
                continue;
            s.x = share_of(p, area);
            s.y = share_of(q, area);
            fixed cover = coverage(record[30], &s) * record[28] * 257 / ONE;
            for (int c = 0; c < 4; c++) {
                fixed ink = c < 3 ? number(record + 20 + 2 * c, 2) * s.shade / ONE : 65535;
                uint16_t *texel = texels + (y * width + x) * 4 + c;
                *texel = (ink * !record[31] * cover + *texel * (65535 - cover) + 32767) / 65535;
            }
        }
}

overlay_texels overlay_reference(const unsigned char *log, uint32_t last_tick) {
    fixed width = number(log + 20, 4), height = number(log + 24, 4);
    uint16_t *values = calloc(width * height * 2, 4 * sizeof *values), *level = values;
    for (const unsigned char *record = log + LOG_HEADER;
         record < log + LOG_HEADER + number(log + 16, 4) * LOG_RECORD; record += LOG_RECORD)
        if (number(record, 4) <= last_tick)
            stamp(values, width, height, record);
    for (; width * height > 1; width = most(width / 2, 1), height = most(height / 2, 1)) {
        const uint16_t *finer = level;
        level += width * height * 4;
        uint16_t *out = level;
        for (fixed y = 0; y < height; y += 2)
            for (fixed x = 0; x < width; x += 2)
                for (int c = 0; c < 4; c++) {
                    const uint16_t *at = finer + (y * width + x) * 4 + c;
                    fixed right = (width > 1) * 4, above = (height > 1) * width * 4;
                    *out++ = (at[0] + at[right] + at[above] + at[above + right] + 2) / 4;
                }
    }
    return (overlay_texels){values, level + 4 - values};
}

uint32_t overlay_crc(const unsigned char *bytes, size_t size) {
    uint32_t sum = 0xFFFFFFFF;
    for (size_t bit = 0; bit < size * 8; bit++)
        sum = (sum ^ bytes[bit / 8] >> bit % 8) & 1 ? sum >> 1 ^ 0xEDB88320 : sum >> 1;
    return ~sum;
}

void overlay_patch(unsigned char *log, size_t size, size_t offset, int bytes, uint32_t value) {
    for (int i = 0; i < bytes; i++)
        log[offset + i] = (unsigned char)(value >> 8 * i);
    uint32_t sum = overlay_crc(log, size - 4);
    for (int i = 0; i < 4; i++)
        log[size - 4 + i] = (unsigned char)(sum >> 8 * i);
}
