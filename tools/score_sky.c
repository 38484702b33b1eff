/* Scores the default cubemap against a table of sky radiances; see tests/data/sky.md. */
#include "common/output.h"
#include "common/sky_table.h"

int main(int argc, char **argv) {
    static sky_score scores[1024];
    if (argc != 2) {
        fprintf(stderr, "usage: score_sky TABLE.csv\n");
        return 2;
    }
    void *context = headless_open(4, 5, 0);
    elem_context *el = elem_create(NULL);
    elem_sky *sky = elem_sky_create(el, NULL);
    int count = sky ? sky_table_score(sky, argv[1], scores, sizeof scores / sizeof *scores) : 0;
    if (count > 0)
        printf("%-16s %6s %15s %10s\n", "scene", "rows", "luminance, RMS", "mean u'v'");
    for (const sky_score *score = scores; score < scores + count; score++)
        printf("%-16s %6d %14.2f%% %10.4f\n", score->scene, score->rows, 100 * score->luminance,
               score->color);
    elem_destroy(el);
    headless_close(context);
    return !output_close(stdout, "standard output") || count == 0;
}
