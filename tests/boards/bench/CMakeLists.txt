pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc)

set(ZX_ICE40_CELLS /usr/share/yosys/ice40/cells_sim.v CACHE FILEPATH "Yosys's models of the iCE40's cells")
set(cell_models ${PROJECT_SOURCE_DIR}/rtl/boards/ice40_cells.sv)

add_library(zx_board_models STATIC EXCLUDE_FROM_ALL)
set_target_properties(zx_board_models PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(zx_board_models PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(zx_board_models PRIVATE -O1 -w -fno-sanitize=alignment)  # Verilator 5.052's `force` reads unaligned.
target_link_libraries(zx_board_models PRIVATE zx_rtl)

# board_model(TOP VARIANT SOURCES FILE... FLAGS FLAG...): adds make_TOP_VARIANT() to zx_board_models.
function(board_model top variant)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;FLAGS")
  set(sources ${cell_models} ${arg_SOURCES} ${CMAKE_CURRENT_SOURCE_DIR}/${top}_socket.sv)
  add_custom_command(
    OUTPUT ${top}_${variant}.cpp
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/verilate.sh ${top}_${variant} ${VERILATOR_BIN} --top-module ${top}_socket
            ${sources} ${arg_FLAGS}
    DEPENDS verilate.sh ${sources}
    VERBATIM)
  target_sources(zx_board_models PRIVATE ${top}_${variant}.cpp)
endfunction()

foreach(board icebreaker olimex-hx8k)
  string(MAKE_C_IDENTIFIER ${board} top)
  get_property(rtl_sources GLOBAL PROPERTY ZX_SOURCES_${top})
  foreach(hz 50 60)
    # The socket plants a fault by forcing a register, which counts as a second driver.
    board_model(${top} ${hz} SOURCES ${rtl_sources}
                FLAGS -Wall ${ZX_BOARD_WAIVERS} -Wno-MULTIDRIVEN -fno-split -fno-dfg -DVIDEO_HZ=${hz})
  endforeach()
  board_model(${top} netlist
              SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/lut.sv ${PROJECT_BINARY_DIR}/boards/${board}/50hz/netlist.v
              FLAGS -v ${ZX_ICE40_CELLS} -DNO_ICE40_DEFAULT_ASSIGNMENTS --timescale 1ps/1ps -Wno-lint -Wno-style
                    -Wno-MODDUP -Wno-UNOPTFLAT -fno-dfg --output-split-cfuncs 400)
  add_dependencies(zx_board_models netlist_${board}_50)
endforeach()

zx_library(zx_board_bench zx_board_models zx_bench PkgConfig::SystemC)
set_target_properties(zx_board_bench PROPERTIES EXCLUDE_FROM_ALL ON)
target_compile_definitions(zx_board_bench PUBLIC SC_CPLUSPLUS=201703L)
