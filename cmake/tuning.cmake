# Builds the code that runs at every clock as one unit, twice: once to record a profile, and once guided by it.
option(ZX_PROFILE_GUIDED "Compile the model from a profile" ON)

# zx_tuned_loop(NAME MODEL library FOLDER folder SOURCES file... DEPENDS item...): the object library NAME, which holds
# SOURCES, as Verilator writes them into FOLDER, and the clock loop. They are up to date once DEPENDS are.
function(zx_tuned_loop name)
  cmake_parse_arguments(PARSE_ARGV 1 loop "" "MODEL;FOLDER" "SOURCES;DEPENDS")
  set(tuning ${PROJECT_SOURCE_DIR}/sim/bench/tuning)
  set(here ${CMAKE_CURRENT_BINARY_DIR}/${name})

  set(edges ${here}/clock_edges.hpp)
  add_custom_command(OUTPUT ${edges}
                     COMMAND ${CMAKE_COMMAND} -DFOLDER=${loop_FOLDER} -DHEADER=${edges} -P ${tuning}/find_clock_edges.cmake
                     DEPENDS ${loop_DEPENDS} ${tuning}/find_clock_edges.cmake VERBATIM)
  add_custom_target(${name}_edges DEPENDS ${edges})

  set(includes ${loop_SOURCES} ${edges} ${tuning}/clock_loop.cpp)
  list(TRANSFORM includes REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN includes "" includes)
  foreach(unit guided probed)
    file(CONFIGURE OUTPUT ${here}/${unit}.cpp CONTENT "${includes}")
  endforeach()

  macro(compile_unit target unit)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${here}/${unit}.cpp)
    add_dependencies(${target} ${name}_edges)
    # A compiler cache would not see the profile.
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF CXX_COMPILER_LAUNCHER "")
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} PRIVATE ${loop_MODEL})
    # -O2 hoists more values than there are registers, and vector loads of bytes just stored one by one would stall.
    target_compile_options(${target} PRIVATE -O1 -fno-tree-vectorize ${ARGN}
                           "$<$<CXX_COMPILER_ID:GNU>:-fexpensive-optimizations;-fpeephole2;-freorder-blocks-algorithm=stc>")
  endmacro()

  if(NOT ZX_PROFILE_GUIDED OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    compile_unit(${name} guided)
    return()
  endif()

  # GCC finds a unit's profile, and the local functions in it, by the unit's dump name, so both builds use the same.
  set(profile ${here}/unit.gcda)
  set(same_name -dumpdir ${here}/ -dumpbase unit)
  compile_unit(${name}_probed probed -fprofile-generate ${same_name})
  compile_unit(${name} guided -fprofile-use -Werror=missing-profile ${same_name})
  set_source_files_properties(${here}/guided.cpp PROPERTIES OBJECT_DEPENDS ${profile})

  add_executable(${name}_train EXCLUDE_FROM_ALL ${tuning}/train.cpp)
  set_target_properties(${name}_train PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${here} EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name}_train PRIVATE zx_options ${name}_probed ${loop_MODEL})
  target_link_options(${name}_train PRIVATE -fprofile-generate)
  add_custom_command(OUTPUT ${profile} COMMAND ${CMAKE_COMMAND} -E rm -f ${profile} COMMAND ${name}_train
                     DEPENDS ${name}_train)
endfunction()
