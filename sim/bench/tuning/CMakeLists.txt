# Builds the code that runs at every clock as one unit, twice: once to record a profile, and once guided by it.
# `hot_sources` and `cold_sources` come from the parent. The result is the object library zx_clock_loop.
option(ZX_PROFILE_GUIDED "Compile the model from a profile" ON)

list(TRANSFORM hot_sources REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
list(JOIN includes "" includes)
file(CONFIGURE OUTPUT hot_model.cpp
     CONTENT "${includes}#include \"clock_edges.hpp\"\n#include \"sim/bench/tuning/clock_loop.cpp\"\n")

set(edges ${CMAKE_CURRENT_BINARY_DIR}/clock_edges.hpp)
add_custom_command(
  OUTPUT ${edges}
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${cold_sources}" -DHEADER=${edges} -P ${CMAKE_CURRENT_SOURCE_DIR}/find_clock_edges.cmake
  DEPENDS zx_rtl find_clock_edges.cmake VERBATIM)
add_custom_target(clock_edges DEPENDS ${edges})

function(compile_hot_model target)
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/hot_model.cpp)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE zx_rtl)
  add_dependencies(${target} clock_edges)
  # -O2 hoists more values than there are registers, and vector loads of bytes just stored one by one would stall.
  target_compile_options(${target} PRIVATE -O1 -fno-tree-vectorize ${ARGN}
                         "$<$<CXX_COMPILER_ID:GNU>:-fexpensive-optimizations;-fpeephole2;-freorder-blocks-algorithm=stc>")
endfunction()

if(NOT ZX_PROFILE_GUIDED OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  compile_hot_model(zx_clock_loop)
  return()
endif()

# GCC finds a unit's profile, and the local functions in it, by the unit's dump name, so both builds use the same.
set(profile ${CMAKE_CURRENT_BINARY_DIR}/hot_model.gcda)
set(same_name -dumpdir ${CMAKE_CURRENT_BINARY_DIR}/ -dumpbase hot_model)
compile_hot_model(zx_clock_loop_probed -fprofile-generate ${same_name})
compile_hot_model(zx_clock_loop -fprofile-use -Werror=missing-profile ${same_name})
# A compiler cache would not see the profile.
set_target_properties(zx_clock_loop zx_clock_loop_probed PROPERTIES CXX_COMPILER_LAUNCHER "")

add_executable(zx_train train.cpp)
set_target_properties(zx_train PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(zx_train PRIVATE zx_options zx_clock_loop_probed zx_rtl)
target_link_options(zx_train PRIVATE -fprofile-generate)

add_custom_command(OUTPUT ${profile} COMMAND ${CMAKE_COMMAND} -E rm -f ${profile} COMMAND zx_train DEPENDS zx_train)
# A second name for the unit, so that only the guided build waits for the profile.
file(CONFIGURE OUTPUT guided.cpp CONTENT "#include \"hot_model.cpp\"\n")
set_target_properties(zx_clock_loop PROPERTIES SOURCES ${CMAKE_CURRENT_BINARY_DIR}/guided.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/guided.cpp PROPERTIES OBJECT_DEPENDS ${profile})
