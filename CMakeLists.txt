cmake_minimum_required(VERSION 3.25)
project(zxbench VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
# Library headers dominate the cost of compiling and linting, so each target parses them once per batch.
option(CMAKE_UNITY_BUILD "Compile sources in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(verilator REQUIRED)
include(cmake/targets.cmake)
include(cmake/tuning.cmake)
include(cmake/variants.cmake)

# The data-flow optimizer moves shared expressions out from under their enables.
set(ZX_VERILATOR_FLAGS -O3 --x-assign fast --x-initial unique -fno-dfg)
if(verilator_VERSION VERSION_LESS 5.052)
  # Splitting an always block repeats its enable tests in every piece, which here costs more than it saves.
  list(APPEND ZX_VERILATOR_FLAGS -fno-split)
else()
  # These would search the opcode map row by row at every clock, where the older pass makes it one look-up.
  list(APPEND ZX_VERILATOR_FLAGS -fno-case-decoder -fno-case-table)
  # An FPGA's flip-flops do start with their declared values.
  set(ZX_BOARD_WAIVERS -Wno-PROCASSINIT)
endif()

# What `make lint` needs before clang-tidy: generated headers, and the RTL linted by Verilator.
add_custom_target(lint_inputs)

enable_testing()
add_subdirectory(rtl/boards)
add_subdirectory(z80asm)
add_subdirectory(sim simulator)  # build/sim is for the results of `make sim` alone.
add_subdirectory(game)
add_subdirectory(tests)

include(cmake/package.cmake)
