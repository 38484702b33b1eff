# For find_package(elements), installed in PREFIX/share/cmake/elements.
if(NOT TARGET elements::elements)
  get_filename_component(elements_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
  add_library(elements::elements INTERFACE IMPORTED)
  target_include_directories(elements::elements INTERFACE "${elements_include}")
  target_link_libraries(elements::elements INTERFACE ${CMAKE_DL_LIBS} $<$<BOOL:${UNIX}>:m>)
endif()
