# The boards' bitstreams, and their lint. `make bitstream` and `make test` ask for them; `make` does not.

set(scripts ${PROJECT_SOURCE_DIR}/scripts/fpga)
file(STRINGS ../sources.f machine_sources)
list(TRANSFORM machine_sources PREPEND ${PROJECT_SOURCE_DIR}/rtl/)
file(GLOB common_sources CONFIGURE_DEPENDS common/*.sv)
list(FILTER common_sources EXCLUDE REGEX "/board_pkg\\.sv$")
list(PREPEND common_sources ${CMAKE_CURRENT_SOURCE_DIR}/common/board_pkg.sv)

set(cell_models ${CMAKE_CURRENT_SOURCE_DIR}/ice40_cells.sv)

add_custom_target(bitstreams)

# zx_board(FOLDER NEXTPNR_FLAG...): the targets bitstream_FOLDER_50 and _60. The top module is named after the folder.
function(zx_board board)
  string(MAKE_C_IDENTIFIER ${board} top)
  file(GLOB own_sources CONFIGURE_DEPENDS ${board}/*.sv)
  set(sources ${machine_sources} ${common_sources} ${own_sources})
  set(pins ${CMAKE_CURRENT_SOURCE_DIR}/${board}/pins.pcf)
  set_property(GLOBAL PROPERTY ZX_SOURCES_${top} ${sources})

  foreach(hz 50 60)
    set(out ${PROJECT_BINARY_DIR}/boards/${board}/${hz}hz)
    add_custom_command(
      OUTPUT ${out}/zx.json ${out}/netlist.v
      COMMAND ${scripts}/synthesize.sh ${out} ${top} ${hz} ${sources}
      DEPENDS ${scripts}/synthesize.sh ${sources}
      COMMENT "Synthesizing ${board} at ${hz} Hz"
      VERBATIM)
    add_custom_command(
      OUTPUT ${out}/zx.bin ${out}/report.txt
      COMMAND ${scripts}/route.sh ${out} ${pins} ${ARGN}
      DEPENDS ${scripts}/route.sh ${scripts}/report.awk ${pins} ${out}/zx.json
      COMMENT "Placing and routing ${board} at ${hz} Hz"
      VERBATIM)
    add_custom_target(netlist_${board}_${hz} DEPENDS ${out}/zx.json)
    add_custom_target(bitstream_${board}_${hz} DEPENDS ${out}/zx.bin)
    add_dependencies(bitstream_${board}_${hz} netlist_${board}_${hz})
    add_dependencies(bitstreams bitstream_${board}_${hz})

    add_custom_target(lint_${board}_${hz} COMMAND ${VERILATOR_BIN} --lint-only -Wall ${ZX_BOARD_WAIVERS} --top-module ${top}
                                                  -GVIDEO_HZ=${hz} ${cell_models} ${sources} VERBATIM)
    add_dependencies(lint_inputs lint_${board}_${hz})
  endforeach()
endfunction()

zx_board(icebreaker --up5k --package sg48)
zx_board(olimex-hx8k --hx8k --package ct256)

set(cpu_sources ${machine_sources})
list(FILTER cpu_sources INCLUDE REGEX "/z80/[^/]*$")
list(APPEND cpu_sources ${CMAKE_CURRENT_SOURCE_DIR}/z80_alone.sv)
set(measure_z80 ${scripts}/z80-size.sh ${PROJECT_BINARY_DIR}/boards/z80 ${cpu_sources})
add_custom_target(synth_z80 COMMAND ${measure_z80} USES_TERMINAL VERBATIM)
add_test(NAME Synthesis.Z80IsSmallerAndFasterThanTv80 COMMAND ${measure_z80})
add_custom_target(lint_z80_alone COMMAND ${VERILATOR_BIN} --lint-only -Wall --top-module z80_alone ${cpu_sources})
add_dependencies(lint_inputs lint_z80_alone)
