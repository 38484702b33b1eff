# make fuzz         runs libFuzzer on the overlay's log reader for FUZZ_SECONDS; needs clang
# make bench-bake   times baked decals beside three's DecalGeometry; needs node and npm
.PHONY: fuzz bench-bake

$(OUT)/tests/test_baked_models: LIBS += -lassimp

FUZZ_SECONDS ?= 600
FUZZED := tests/fuzz/overlay_log.c tests/support/overlay_reference.c examples/common/elements.c \
    examples/common/headless.c build/glad/src/gl.c

build/fuzz/overlay_log: $(FUZZED) build/include/elements.h
	@mkdir -p $(@D)/corpus
	clang -std=c99 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	    -fsanitize-coverage-allowlist=tests/fuzz/coverage.txt $(INCLUDES) $(FUZZED) -lEGL -lm -ldl -o $@

fuzz: build/fuzz/overlay_log
	head -c 364 tests/data/overlay_v1.log > build/fuzz/corpus/seed
	ASAN_OPTIONS=detect_leaks=0 $< -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=20 \
	    -print_final_stats=1 -artifact_prefix=build/fuzz/ build/fuzz/corpus

build/bench_bake/ours: tools/bench_bake/ours.c build/include/elements.h
	@mkdir -p $(@D)
	$(CC) -std=c99 -O2 $(WARNINGS) -Ibuild/include $< -lm -ldl -o $@

build/bench_bake/node_modules/three:
	npm install --silent --no-audit --no-fund --ignore-scripts --prefix build/bench_bake three@0.188.0

bench-bake: build/bench_bake/ours build/bench_bake/node_modules/three
	$< > build/bench_bake/ours.json
	cp tools/bench_bake/peer.mjs build/bench_bake
	node --max-old-space-size=4096 build/bench_bake/peer.mjs build/bench_bake/ours.json
