/* bench PEER [CASE...], where PEER is glsl-atmosphere's index.glsl. */
#include "bench.h"
#include "common/output.h"

static int wanted(const char *name, int argc, char **argv) {
    for (int i = 2; i < argc; i++)
        if (!strcmp(argv[i], name))
            return 1;
    return argc == 2;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {
        {"fog", bench_fog},       {"casters", bench_casters},    {"paving", bench_paving},
        {"water", bench_water},   {"decals", bench_decals},      {"beds", bench_beds},
        {"glare", bench_glare},   {"terrain", bench_terrain},    {"erosion", bench_erosion},
        {"fire", bench_fire},     {"clouds", bench_clouds},      {"relight", bench_relight},
        {"window", bench_window}, {"courtyard", bench_courtyard}};
    if (argc < 2) {
        fprintf(stderr,
                "usage: %s PEER [creation loading sky fog casters paving decals beds glare relight "
                "clouds fire terrain erosion water window courtyard]\n",
                argv[0]);
        return 2;
    }
    measure_open();
    if (wanted("creation", argc, argv)) /* first, while the driver has compiled nothing of ours */
        bench_creation();
    if (wanted("loading", argc, argv))
        bench_loading();
    if (wanted("sky", argc, argv))
        bench_sky(argv[1]);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        if (wanted(cases[i].name, argc, argv))
            cases[i].run();
    return !output_close(stdout, "standard output");
}
