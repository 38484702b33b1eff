/* Writes src/effects/sky/star_catalogue.c from a table of stars at J2000, with a header line and
 * the columns right ascension, declination (both in degrees), magnitude and B-V. */
#include "common/output.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct star {
    double ascension, declination, magnitude, color;
} star;

static int by_magnitude(const void *a, const void *b) {
    const star *first = a, *second = b;
    double order = first->magnitude != second->magnitude ? first->magnitude - second->magnitude
                                                         : first->ascension - second->ascension;
    return (order > 0) - (order < 0);
}

static unsigned long steps(double value, double step, double most) {
    return (unsigned long)fmin(fmax(round(value / step), 0), most);
}

static const char preamble[] =
    "/* The stars to magnitude 5.5 at J2000, brightest first. Hipparcos values, from Anderson and\n"
    " * Francis's XHIP (2012) as tabulated in d3-celestial. Written by tools/pack_stars.c.\n"
    " *\n"
    " * From the lowest bit: 13 of right ascension, 12 of declination from the south pole (both "
    "in\n"
    " * 8192ths of a turn), 4 of B-V (in sevenths from -0.3), and 3 of eighths of a magnitude\n"
    " * fainter than the star before, starting from -1.5. */\n"
    "#include \"effects/sky/internal.h\"\n\n"
    "/* clang-format off */\n"
    "static const uint32_t elem__star_words[] = {";

static const char ending[] = "\n};\n/* clang-format on */\n\n"
                             "ELEM__PRIVATE const uint32_t *elem__star_catalogue(int *count) {\n"
                             "    *count = (int)ELEM__COUNT(elem__star_words);\n"
                             "    return elem__star_words;\n}\n";

int main(int argc, char **argv) {
    static star stars[4096];
    FILE *table = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!table) {
        fprintf(stderr, "usage: pack_stars STARS.csv > src/effects/sky/star_catalogue.c\n");
        return 2;
    }
    char line[256];
    size_t count = 0;
    for (int number = 1; fgets(line, sizeof line, table); number++) {
        if (number == 1)
            continue;
        star s = {0, 0, 0, 0.6}; /* one with no colour is like the Sun */
        if (count == sizeof stars / sizeof *stars ||
            sscanf(line, "%lf,%lf,%lf,%lf", &s.ascension, &s.declination, &s.magnitude, &s.color) <
                3) {
            fprintf(stderr, "%s:%d: not a star, or one too many\n", argv[1], number);
            fclose(table);
            return 1;
        }
        stars[count++] = s;
    }
    fclose(table);
    qsort(stars, count, sizeof *stars, by_magnitude);
    fputs(preamble, stdout);
    double magnitude = -1.5;
    for (size_t i = 0; i < count; i++) {
        const star *s = &stars[i];
        unsigned long fainter = steps(s->magnitude - magnitude, 0.125, 7);
        magnitude += 0.125 * (double)fainter;
        printf("%s%lu,", i % 9 ? "" : "\n",
               steps(s->ascension, 360.0 / 8192, 8192) % 8192 |
                   steps(s->declination + 90, 360.0 / 8192, 4095) << 13 |
                   steps(s->color + 0.3, 1.0 / 7, 15) << 25 | fainter << 29);
    }
    fputs(ending, stdout);
    return !output_close(stdout, "standard output");
}
