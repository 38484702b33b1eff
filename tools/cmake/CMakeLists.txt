# For FetchContent_Declare(elements GIT_REPOSITORY ... SOURCE_SUBDIR tools/cmake).
cmake_minimum_required(VERSION 3.18)
project(elements LANGUAGES NONE)

add_library(elements INTERFACE)
add_library(elements::elements ALIAS elements)
target_include_directories(elements INTERFACE "${CMAKE_CURRENT_LIST_DIR}/../..")
target_link_libraries(elements INTERFACE ${CMAKE_DL_LIBS} $<$<BOOL:${UNIX}>:m>)
