# The examples, for systems without make:  cmake -S examples -B build/cmake
# They need GLFW, cglm and stb (vcpkg install glfw3 cglm stb), glad 2 (pip install glad2) and,
# with MSVC, getopt (vcpkg install getopt).
cmake_minimum_required(VERSION 3.18)
project(elements_examples LANGUAGES C)
set(CMAKE_C_STANDARD 99)

add_subdirectory(../tools/cmake elements)
find_package(glfw3 REQUIRED)
find_path(CGLM_INCLUDE cglm/cglm.h REQUIRED)
find_path(STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb REQUIRED)
find_program(GLAD glad REQUIRED)

add_custom_command(OUTPUT glad/src/gl.c glad/include/glad/gl.h
  COMMAND "${GLAD}" --quiet --reproducible --api gl:compatibility=4.5 --extensions= --out-path glad c)
file(CONFIGURE OUTPUT stb.c
  CONTENT "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>
#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>
#define STB_PERLIN_IMPLEMENTATION\n#include <stb_perlin.h>\n")

file(GLOB shared common/*.c)
if(WIN32)
  list(FILTER shared EXCLUDE REGEX "headless")
else()
  find_package(OpenGL REQUIRED COMPONENTS EGL)
  link_libraries(OpenGL::EGL)
endif()
add_library(common STATIC ${shared} glad/src/gl.c stb.c)
target_include_directories(common PUBLIC
  . "${CMAKE_CURRENT_BINARY_DIR}/glad/include" "${CGLM_INCLUDE}" "${STB_INCLUDE}")
target_link_libraries(common PUBLIC elements::elements glfw)
if(MSVC)
  find_path(GETOPT_INCLUDE getopt.h REQUIRED)
  find_library(GETOPT_LIBRARY getopt REQUIRED)
  target_include_directories(common PRIVATE "${GETOPT_INCLUDE}")
  target_link_libraries(common PUBLIC "${GETOPT_LIBRARY}")
endif()

file(GLOB programs *.c)
foreach(program ${programs})
  get_filename_component(name "${program}" NAME_WE)
  add_executable(${name} "${program}")
  target_link_libraries(${name} common)
endforeach()
file(GLOB jam_parts jam/*.c)
target_sources(jam PRIVATE ${jam_parts})
