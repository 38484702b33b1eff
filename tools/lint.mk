# The checks of `make lint`. FILES narrows `format`, `lint-format` and `lint-tidy`.
FILES ?= $(shell find src shaders_embedded examples tests tools -name '*.[ch]' -o -name '*.cpp')
TIDIED = $(filter-out examples/common/elements.c examples/hosts/%,$(filter %.c,$(FILES)))

.PHONY: lint lint-format lint-tidy lint-shaders lint-header lint-includes lint-layout format
lint: lint-includes lint-layout lint-format lint-shaders lint-header lint-tidy

format:
	clang-format -i $(FILES)

lint-includes:
	@tools/lint/includes.py

lint-layout: build/pack
	@tools/lint/layout.py

lint-format:
	@clang-format --dry-run --Werror $(FILES)

lint-tidy: build/include/elements.h build/glad/src/gl.c
	@echo $(TIDIED) | xargs -P $$(nproc) -n 4 sh -c 'clang-tidy --quiet "$$@" -- -std=c99 -Isrc \
	    -Ishaders_embedded $(INCLUDES) $(TIDY_INCLUDES) 2>/dev/null' tidy

# glslang prints nothing but the file's name for a shader with no warning.
GLSLANG = { ! glslangValidator --stdin -S $(1) | grep -v -e '^stdin$$' -e '^$$'; }
lint-shaders: build/pack
	@for file in $(SHADERS); do \
	    build/pack --shader $$file | $(call GLSLANG,$${file##*.}) || { echo "in $$file"; exit 1; }; done
	@for stage in vert frag; do \
	    { echo '#version 330'; build/pack --shader shaders_embedded/frame/snippet.glsl; \
	      echo 'void main() {}'; } | $(call GLSLANG,$$stage) || { echo "in the snippet"; exit 1; }; done

lint-header: build/include/elements.h
	$(CC) -xc -std=c99 -O2 $(WARNINGS) -Werror -DELEMENTS_IMPLEMENTATION -DELEM__WARN_OF_UNUSED \
	    -c $< -o /dev/null
	$(CXX) -xc++ -std=c++11 $(WARNINGS) -Werror -DELEMENTS_IMPLEMENTATION -c $< -o /dev/null
