# Models that only some targets need. Unlike verilate(), these run Verilator at build time, and only when asked for.

# zx_verilate(NAME PREFIX ARGS arg... [DEPENDS file...] [OPTIMISE flag]): the library NAME_model.
function(zx_verilate name prefix)
  cmake_parse_arguments(PARSE_ARGV 2 model "" OPTIMISE "ARGS;DEPENDS")
  if(NOT model_OPTIMISE)
    set(model_OPTIMISE -O1)
  endif()
  set(folder ${PROJECT_BINARY_DIR}/variants/${name})
  set(archive ${folder}/${prefix}__ALL.a)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${archive} ${folder}/${prefix}.h ${folder}/${prefix}___024root.h
    COMMAND ${VERILATOR_BIN} --cc --prefix ${prefix} --Mdir ${folder} ${ZX_VERILATOR_FLAGS} --output-split 0
            -CFLAGS -std=c++20 ${model_ARGS}
    COMMAND make -s -C ${folder} -f ${prefix}.mk VM_PARALLEL_BUILDS=0 OPT_FAST=${model_OPTIMISE}
            CXX=${CMAKE_CXX_COMPILER} ${prefix}__ALL.a
    DEPENDS ${model_DEPENDS}
    COMMENT "Building the model ${name}" VERBATIM)
  add_custom_target(${name}_archive DEPENDS ${archive})

  add_library(${name}_model INTERFACE)
  add_dependencies(${name}_model ${name}_archive)
  target_include_directories(${name}_model SYSTEM INTERFACE ${folder})
  target_link_libraries(${name}_model INTERFACE ${archive} zx_rtl)  # The latter for Verilator's run-time library.
endfunction()

# zx_variant(NAME ARGS arg... [DEPENDS file...] [OPTIMISE flag] [DEFINES name...] [SOURCES file...] [UNSAVED] [TUNED]): the
# program zxsim-NAME, which is zxsim around another build of the machine. ARGS name the sources of the module
# `spectrum`; DEFINES and SOURCES are C++'s. An UNSAVED model has no checkpoints, so its replays start at power-on.
# A TUNED one takes longer to build, and runs about as fast as zxsim.
function(zx_variant name)
  cmake_parse_arguments(PARSE_ARGV 1 variant "UNSAVED;TUNED" OPTIMISE "ARGS;DEPENDS;DEFINES;SOURCES")
  if(variant_UNSAVED)
    list(APPEND variant_DEFINES ZX_UNSAVED_MODEL)
  else()
    list(APPEND variant_ARGS --savable)
  endif()
  file(GLOB_RECURSE rtl_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/*.sv)
  zx_verilate(${name} Vsim_top OPTIMISE ${variant_OPTIMISE} DEPENDS ${rtl_sources} ${variant_DEPENDS}
              ARGS --top-module sim_top --trace ${variant_ARGS} ${PROJECT_SOURCE_DIR}/rtl/sim/sim_top.sv)

  # These objects come first in the link, so those of the same name in zx_bench are never pulled in.
  get_target_property(bench_sources zx_bench SOURCES)
  set(program zxsim-${name})
  add_executable(${program} EXCLUDE_FROM_ALL ${bench_sources} ${variant_SOURCES} $<TARGET_OBJECTS:zxsim>)
  if(variant_TUNED)
    set(folder ${PROJECT_BINARY_DIR}/variants/${name})
    zx_tuned_loop(${name}_loop MODEL ${name}_model FOLDER ${folder} SOURCES ${folder}/Vsim_top__ALL.cpp
                  DEPENDS ${name}_archive ${folder}/Vsim_top__ALL.a)
    target_link_libraries(${program} PRIVATE ${name}_loop)
  else()
    target_sources(${program} PRIVATE ${PROJECT_SOURCE_DIR}/sim/bench/tuning/clock_loop.cpp)
  endif()
  add_dependencies(${program} zxsim)
  set_target_properties(${program} PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_definitions(${program} PRIVATE $<TARGET_PROPERTY:zx_bench,COMPILE_DEFINITIONS> ${variant_DEFINES})
  target_compile_options(${program} PRIVATE -Wno-subobject-linkage)
  get_target_property(zxsim_libraries zxsim LINK_LIBRARIES)
  list(FILTER zxsim_libraries INCLUDE REGEX zx_)
  target_link_libraries(${program} PRIVATE ${name}_model ${zxsim_libraries})
endfunction()
