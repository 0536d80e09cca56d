add_subdirectory(tool)

set(ZX_MUTANT_SEED 1 CACHE STRING "Draws the faults of zxsim-mutants")
set(ZX_MUTANT_COUNT 300 CACHE STRING "How many faults zxsim-mutants holds")
set(rtl ${PROJECT_SOURCE_DIR}/rtl)
set(planted ${PROJECT_BINARY_DIR}/mutants/rtl)
file(GLOB_RECURSE rtl_sources CONFIGURE_DEPENDS ${rtl}/*.sv)
add_custom_command(
  OUTPUT ${planted}/sources.f
  COMMAND zxmutate --rtl ${rtl} --seed ${ZX_MUTANT_SEED} --count ${ZX_MUTANT_COUNT} --out ${planted} plant
  DEPENDS zxmutate ${rtl_sources} VERBATIM)
zx_variant(mutants TUNED OPTIMISE -O0 DEPENDS ${planted}/sources.f
           ARGS -Wno-fatal -Wno-lint -Wno-ENUMVALUE -FI ${CMAKE_CURRENT_SOURCE_DIR}/fault.hpp -F ${planted}/sources.f)

zx_tests(mutation_tests zx_mutation GTest::gtest_main)
