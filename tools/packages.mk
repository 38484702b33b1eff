# The Debian packages that each job needs.
PACKAGES := gcc g++ make cmake git pkg-config libglfw3-dev libcglm-dev libstb-dev python3 python3-glad \
    libegl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri libcmocka-dev glslang-tools xvfb xauth \
    libassimp-dev assimp-testmodels
LINT_PACKAGES := clang-format clang-tidy
HOST_PACKAGES := clang tcc libsdl2-dev libglew-dev libepoxy-dev libglm-dev libimgui-dev \
    g++-mingw-w64-x86-64-win32 wine wine64

.PHONY: setup setup-lint setup-hosts
setup:
	@tools/setup $(PACKAGES)
setup-lint: setup
	@tools/setup $(LINT_PACKAGES) $(HOST_PACKAGES)
setup-hosts: setup
	@tools/setup $(HOST_PACKAGES)

# So that `make setup test` installs before it builds.
build/pack build/glad/src/gl.c lint-format: | $(filter setup%,$(MAKECMDGOALS))
