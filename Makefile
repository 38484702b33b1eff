# make              packs elements.h and builds the examples and tools into build/
# make setup        installs the packages that are missing
# make run          opens the courtyard
# make test         runs the tests; SANITIZE=1 runs them under ASan and UBSan
# make test-long    runs the slow sweeps and comparisons: tests/long_* and each SLOW_TEST
# make test-hosts   tries other loaders, window libraries and compilers
# make lint         checks format, clang-tidy, glslang and strict warnings
# make playground   opens the courtyard and an island, with sliders
# make gallery      redraws the manual's pictures
# make bench        times every pass beside its peer or its floor
# make install      and make dist: see tools/install.mk

ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif

OUT := build$(if $(SANITIZE),/sanitized)
OPT ?= -O1 -g
# By default the server resets when its last client leaves, and may turn the next one away.
ON_DISPLAY := xvfb-run -a -s '-screen 0 1280x1024x24 -noreset'
SOURCES := $(shell find src shaders_embedded -type f) LICENSE
SHADERS := $(filter %.vert %.frag %.comp,$(SOURCES))

WARNINGS := -Wall -Wextra -pedantic -Wshadow $(WERROR)
ifdef SANITIZE
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
endif
INCLUDES := -Ibuild/include -Iexamples -Itests -Itools -isystem build/glad/include -isystem /usr/include/stb
COMPILE = $(CC) -std=c99 $(OPT) $(WARNINGS) $(SANITIZERS) $(INCLUDES) $(CFLAGS) -MMD
LINK = $(CC) $(SANITIZERS) $(LDFLAGS) -Wl,--as-needed
LIBS := -lglfw -lEGL -l:libstb.a -lm -ldl

IMGUI := -isystem /usr/include/imgui -isystem /usr/include/imgui/backends

object = $(patsubst %.c,$(OUT)/obj/%.o,$(wildcard $(1)))
COMMON := $(OUT)/libcommon.a
SHARED := $(OUT)/libtools.a
EXAMPLES := $(patsubst examples/%.c,$(OUT)/%,$(wildcard examples/*.c))
TOOLS := $(patsubst tools/%.c,$(OUT)/tools/%,$(wildcard tools/*.c))
TESTS := $(patsubst %.c,$(OUT)/%,$(wildcard tests/test_*.c))
LONG_TESTS := $(patsubst %.c,$(OUT)/%,$(wildcard tests/long_*.c))

.PHONY: all examples run test test-long test-hosts playground gallery bench clean
.SECONDARY:
.DELETE_ON_ERROR:

all: elements.h examples $(TOOLS)
examples: $(EXAMPLES)

build/pack: $(wildcard tools/pack/*)
	@mkdir -p $(@D)
	$(CC) -std=c99 $(WARNINGS) $(filter %.c,$^) -o $@

build/include/elements.h: build/pack $(SOURCES)
	@mkdir -p $(@D)
	build/pack > $@

elements.h: build/include/elements.h
	cp $< $@

# Changes only with the declarations, so that editing an effect rebuilds one object.
build/declarations: build/include/elements.h
	@sed '/^#endif \/\* ELEMENTS_H/q' $< | cmp -s - $@ || sed '/^#endif \/\* ELEMENTS_H/q' $< > $@

build/glad/src/gl.c:
	glad --quiet --reproducible --api gl:compatibility=4.5 --extensions '' --out-path build/glad c

$(OUT)/obj/glad.o: build/glad/src/gl.c
	@mkdir -p $(@D)
	$(CC) -Ibuild/glad/include -c $< -o $@

$(OUT)/obj/%.o: %.c build/declarations | build/glad/src/gl.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@
	@sed -i 's| build/include/elements.h||' $(@:.o=.d)

IMPLEMENTERS := examples/capture/minimal.c $(shell grep -rls --include=*.c 'define ELEMENTS_IMPLEMENTATION' examples tests)
$(call object,$(IMPLEMENTERS)): build/include/elements.h
$(OUT)/obj/tests/%.o: WARNINGS += -Wno-unused-parameter

$(COMMON): $(call object,examples/common/*.c) $(OUT)/obj/glad.o
	@rm -f $@
	$(AR) rcs $@ $^

$(SHARED): $(call object,tools/common/*.c)
	@rm -f $@
	$(AR) rcs $@ $^

$(OUT)/libsupport.a: $(call object,tests/support/*.c tests/support/parts/*.c)
	@rm -f $@
	$(AR) rcs $@ $^

$(OUT)/minimal: $(OUT)/obj/examples/capture/minimal.o $(COMMON)
	$(LINK) $^ $(LIBS) -o $@

$(filter-out %/minimal,$(EXAMPLES)): $(OUT)/%: $(OUT)/obj/examples/%.o $(COMMON)
	$(LINK) $^ $(LIBS) -o $@

$(TOOLS): $(OUT)/%: $(OUT)/obj/%.o $(SHARED) $(COMMON)
	@mkdir -p $(@D)
	$(LINK) $^ $(LIBS) -o $@

$(TESTS) $(LONG_TESTS): $(OUT)/%: $(OUT)/obj/%.o $(OUT)/libsupport.a $(SHARED) $(COMMON)
	@mkdir -p $(@D)
	$(LINK) $^ -lcmocka $(LIBS) -o $@

# The game has more files than its main one, and its test plays them.
$(OUT)/jam $(OUT)/tests/long_jam: $(call object,examples/jam/*.c)

build/playground: $(wildcard examples/playground/*) $(OUT)/obj/examples/jam/shapes.o $(COMMON)
	$(CXX) -std=c++11 $(OPT) $(WARNINGS) $(INCLUDES) $(IMGUI) $(filter %.cpp %.o,$^) $(COMMON) \
	    -limgui -lstb $(LIBS) -o $@

build/bench: $(call object,tools/bench/*.c) $(COMMON)
	$(LINK) $^ $(LIBS) -o $@

build/peers/node_modules/glsl-atmosphere/index.glsl:
	npm install --silent --no-save --ignore-scripts --prefix build/peers glsl-atmosphere@2.0.0

run: $(OUT)/courtyard
ifeq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	@$< --png build/courtyard.png --time 8
	@echo "There is no display, so the courtyard was written to build/courtyard.png."
else
	$<
endif

# Most of the time goes to compiling shaders, which nopt shortens on llvmpipe.
# The scripts build programs of their own, to which the sanitizers would add nothing.
SCRIPTS := $(if $(SANITIZE),,$(wildcard tests/test_*.sh))
# These compile most shaders many times over, so all of their tests are left to test-long.
SWEEPS := $(addprefix $(OUT)/tests/test_,conventions guest views faults indoors overlay_log weather engines)
QUICK := $(filter-out $(if $(SANITIZE),,$(SWEEPS)),$(TESTS))
test: $(QUICK) $(if $(SANITIZE),,$(OUT)/beds $(TOOLS))
	@ELEM_TESTS=quick GALLIVM_PERF=nopt $(ON_DISPLAY) tools/run-tests $(SCRIPTS) $(QUICK)
ifdef SANITIZE
	@ELEM_TESTS=slow GALLIVM_PERF=nopt tools/run-tests $(OUT)/tests/test_extremes
endif

PARTLY_SLOW := $(filter-out $(SWEEPS),$(patsubst %.c,$(OUT)/%,$(shell grep -ls SLOW_TEST tests/test_*.c)))
test-long: $(SWEEPS) $(PARTLY_SLOW) $(LONG_TESTS) $(EXAMPLES) $(TOOLS)
	@ELEM_TESTS=all GALLIVM_PERF=nopt $(ON_DISPLAY) tools/run-tests $(SWEEPS)
	@ELEM_TESTS=slow GALLIVM_PERF=nopt $(ON_DISPLAY) tools/run-tests $(PARTLY_SLOW)
	@GALLIVM_PERF=nopt $(ON_DISPLAY) tools/run-tests $(wildcard tests/long_*.sh) $(LONG_TESTS)

test-hosts: setup-hosts
	@$(MAKE) --no-print-directory build/playground
	@GALLIVM_PERF=nopt $(ON_DISPLAY) tools/run-tests tests/hosts/run.sh

playground: setup
	@tools/setup libimgui-dev
	@$(MAKE) --no-print-directory build/playground
	build/playground

gallery: setup
	@tools/setup imagemagick
	@$(MAKE) --no-print-directory examples
	@tools/gallery $(PICTURES)

bench: build/bench build/peers/node_modules/glsl-atmosphere/index.glsl
	$^
	@tools/bench/compile-time

clean:
	rm -rf build

include $(wildcard tools/*.mk)
-include $(shell find $(OUT)/obj -name '*.d' 2>/dev/null)
