pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)

set(rtl ${PROJECT_SOURCE_DIR}/rtl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rtl}/sources.f)
file(STRINGS ${rtl}/sources.f cpu_sources REGEX ^z80/)
list(TRANSFORM cpu_sources PREPEND ${rtl}/)

add_library(zx_rtl STATIC)
set_target_properties(zx_rtl PROPERTIES UNITY_BUILD OFF SYSTEM ON EXPORT_COMPILE_COMMANDS OFF)
verilate(zx_rtl PREFIX Vsim_top TOP_MODULE sim_top TRACE DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/machine
         SOURCES ${rtl}/sim/sim_top.sv OPT_SLOW -O1 VERILATOR_ARGS -Wall ${ZX_VERILATOR_FLAGS} --savable
         -F ${rtl}/sources.f)
verilate(zx_rtl PREFIX Vz80 TOP_MODULE z80 SOURCES ${cpu_sources} OPT_SLOW -O0
         VERILATOR_ARGS -Wall ${ZX_VERILATOR_FLAGS})

include(${CMAKE_CURRENT_BINARY_DIR}/machine/Vsim_top_copy.cmake)
set_source_files_properties(${Vsim_top_CLASSES_FAST} PROPERTIES HEADER_FILE_ONLY ON)
zx_tuned_loop(zx_clock_loop MODEL zx_rtl FOLDER ${CMAKE_CURRENT_BINARY_DIR}/machine SOURCES ${Vsim_top_CLASSES_FAST}
              DEPENDS zx_rtl)

# Never linked: it shows clang-tidy the sources that are otherwise only part of a generated unit.
add_library(zx_tuning_lint OBJECT EXCLUDE_FROM_ALL tuning/clock_loop.cpp tuning/train.cpp)
target_link_libraries(zx_tuning_lint PRIVATE zx_options zx_rtl)
target_compile_definitions(zx_tuning_lint PRIVATE ZX_ONE_CLOCK_EDGE)

zx_library(zx_bench)
target_link_libraries(zx_bench PRIVATE zx_clock_loop zx_rtl PkgConfig::SystemC)
# Its loops over every clock's pins gain from vectors. At -O3, GCC 12 sees an overflow in fmt that is not there.
target_compile_options(zx_bench PRIVATE -O3 $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>)
# Debian's SystemC was built as C++17, and checks that at link time.
target_compile_definitions(zx_bench PRIVATE SC_CPLUSPLUS=201703L)

add_custom_target(lint_rtl COMMAND ${VERILATOR_BIN} --lint-only -Wall --top-module sim_top -F ${rtl}/sources.f
                                   ${rtl}/sim/sim_top.sv)
add_dependencies(lint_inputs lint_rtl)
