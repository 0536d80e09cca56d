add_subdirectory(tool)

set(rtl ${PROJECT_SOURCE_DIR}/rtl)
set(our_wrapper ${rtl}/sim/cpu_wrapper.sv)
set(ZX_CPU ${our_wrapper} CACHE FILEPATH "The cpu_wrapper of zxsim-foreign and zxconform")
set(ZX_CPU_FLAGS "" CACHE STRING "More Verilator arguments for it")

# Our Z80's modules are only on the search path, so a core may reuse their names.
file(STRINGS ${rtl}/sources.f machine_sources)
list(FILTER machine_sources EXCLUDE REGEX "^z80/z80(_microcode|_decode|_bus|_control|_datapath)?\\.sv")
list(TRANSFORM machine_sources PREPEND ${rtl}/)
set(z80_packages ${machine_sources})
list(FILTER z80_packages INCLUDE REGEX /z80/z80_[a-z]*\\.sv)

# Sets `core_args` and `core_files` for the wrapper, whose folder is searched for the modules that it needs.
macro(describe_core wrapper)
  set(wrapper_path ${wrapper})
  cmake_path(GET wrapper_path PARENT_PATH core_folder)
  file(GLOB core_files ${core_folder}/*.sv ${core_folder}/*.v ${core_folder}/*.svh ${core_folder}/*.vh ${rtl}/z80/*.sv)
  set(core_args -Wno-fatal -Wno-lint -Wno-style --no-timing -y ${core_folder} ${ARGN} -y ${rtl}/z80 ${wrapper})
endmacro()

# The library NAME, whose make_ROLE_core() is the core last described.
function(zx_core name role)
  zx_verilate(${name} V${role} DEPENDS ${core_files} ARGS --top-module cpu_wrapper ${z80_packages} ${core_args})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT [[
#include <V@role@.h>
#include "tests/conformance/tool/core.hpp"
std::unique_ptr<zx::Core> zx::make_@role@_core() { return std::make_unique<VerilatedCore<V@role@>>(); }
]] @ONLY)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name} PRIVATE zx_options ${name}_model)
endfunction()

describe_core(${our_wrapper})
zx_core(reference_core reference)

separate_arguments(cpu_flags UNIX_COMMAND "${ZX_CPU_FLAGS}")
describe_core(${ZX_CPU} ${cpu_flags})
zx_core(candidate_core candidate)
add_executable(zxconform EXCLUDE_FROM_ALL tool/main.cpp)
target_link_libraries(zxconform PRIVATE zx_options zx_conformance zx_media reference_core candidate_core)
set(foreign_machine +define+ZX_CPU=foreign_z80 ${machine_sources} ${rtl}/sim/foreign_z80.sv)
zx_variant(foreign OPTIMISE -O2 DEFINES ZX_FOREIGN_CPU DEPENDS ${core_files} ARGS ${foreign_machine} ${core_args})

# A copy of our core with known faults: NEG stores nothing, LD SP,HL is a T-state short, and EX (SP),HL writes its
# low byte first.
set(faulty ${CMAKE_CURRENT_BINARY_DIR}/faulty)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rtl}/z80/z80_microcode.sv)
file(READ ${rtl}/z80/z80_microcode.sv microcode)
string(REPLACE "ALU_NEG | STORE_A" "ALU_NEG" microcode "${microcode}")
string(REPLACE "INTO_SP | IDLE, z80_label::WAIT_1" "INTO_SP | IDLE, z80_label::FINISH" microcode "${microcode}")
foreach(row "2:KEEP_HIGH | AT_SP_DOWN | IDLE" "3:AT_SP | UP | INTO_SAME | WRITE" "4:LOAD_P_LOW | AT_SP_DOWN | WRITE"
            "5:LOAD_P_HIGH | AT_WZ | INTO_INDEX | IDLE")
  string(REGEX MATCH "(.):(.*)" row "${row}")
  string(REGEX REPLACE "(EX_SP_HL_${CMAKE_MATCH_1}: *row = {)[^,]*" "\\1${CMAKE_MATCH_2}" microcode "${microcode}")
endforeach()
file(CONFIGURE OUTPUT ${faulty}/z80_microcode.sv CONTENT "${microcode}" @ONLY)
configure_file(${our_wrapper} ${faulty}/cpu_wrapper.sv COPYONLY)
describe_core(${faulty}/cpu_wrapper.sv)
zx_core(faulty_core candidate)
zx_tests(conformance_tests zx_conformance reference_core faulty_core GTest::gtest_main)

zx_variant(faulty DEFINES ZX_FOREIGN_CPU DEPENDS ${core_files} ARGS ${foreign_machine} ${core_args})
add_dependencies(test_programs zxsim-faulty)
add_test(NAME Conformance.ScenariosRunOnAForeignCore
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scenarios_test.sh $<TARGET_FILE:zxsim-faulty> ${CMAKE_CURRENT_BINARY_DIR}/sim)

add_custom_target(lint_foreign_z80 COMMAND ${VERILATOR_BIN} --lint-only -Wall --top-module foreign_z80 ${z80_packages}
                                           -y ${rtl}/z80 ${our_wrapper} ${rtl}/sim/foreign_z80.sv)
add_dependencies(lint_inputs lint_foreign_z80)
