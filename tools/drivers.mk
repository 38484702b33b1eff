# make test-drivers   the guest and picture tests on other drivers; needs micromamba
# make lint-drivers   what other people's GLSL and C compilers get wrong or warn of
.PHONY: test-drivers lint-drivers lint-glsl-drivers lint-conversions lint-calls

MESA ?= build/mesa
MESA_PACKAGES := 'mesalib=26.2' 'vulkan-validation-layers=1.4.341' libvulkan-loader
PICTURE_TESTS := $(addprefix $(OUT)/tests/test_,conventions guest views)
WINDOW_TESTS := $(OUT)/tests/test_window
HOST_TEXTURE_TESTS := $(addprefix $(OUT)/tests/test_,shadow decals_looks ground)
ON_DRIVER = ELEM_TESTS=quick $(ON_DISPLAY) tests/drivers/run $(MESA)

$(MESA)/lib/libVkLayer_khronos_validation.so:
	micromamba create -y -q -p $(abspath $(MESA)) --override-channels -c conda-forge $(MESA_PACKAGES)

test-drivers: $(MESA)/lib/libVkLayer_khronos_validation.so $(PICTURE_TESTS) $(WINDOW_TESTS) \
    $(HOST_TEXTURE_TESTS) $(OUT)/tests/test_composite
	@$(ON_DRIVER) llvmpipe $(PICTURE_TESTS) $(WINDOW_TESTS)
	@$(ON_DRIVER) quirks $(PICTURE_TESTS) $(WINDOW_TESTS) $(HOST_TEXTURE_TESTS)
	@$(ON_DRIVER) zink $(PICTURE_TESTS)
	@$(ON_DRIVER) no-barriers $(OUT)/tests/test_composite

lint: lint-drivers
lint-drivers: lint-glsl-drivers lint-conversions lint-calls

lint-calls:
	@tests/drivers/lint_calls.py

lint-glsl-drivers: build/pack
	@tests/drivers/lint_glsl.py $(SHADERS)

# The conversions that MSVC warns of at /W3 (C4244, C4267 and C4305), as clang names them.
NARROWINGS := -Wshorten-64-to-32 -Wimplicit-float-conversion -Wfloat-conversion \
    -Wimplicit-int-float-conversion -Wimplicit-int-conversion
lint-conversions: build/include/elements.h
	@clang --target=x86_64-w64-mingw32 -xc -std=c99 -fsyntax-only -ferror-limit=0 -Werror \
	    $(NARROWINGS) -DELEMENTS_IMPLEMENTATION $<
