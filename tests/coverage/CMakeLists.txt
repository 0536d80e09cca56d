add_subdirectory(tool)

set(rtl ${PROJECT_SOURCE_DIR}/rtl)
set(points ${CMAKE_CURRENT_SOURCE_DIR}/functional_coverage.sv)

# Verilator 5.006 counts almost no lines in a package, so this build has the ALU's text inside the datapath.
set(alu ${rtl}/z80/z80_alu.sv)
set(datapath ${rtl}/z80/z80_datapath.sv)
set(joined ${CMAKE_CURRENT_BINARY_DIR}/z80_datapath.sv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${alu} ${datapath})
file(READ ${alu} alu_text)
file(READ ${datapath} datapath_text)
string(REGEX REPLACE "package z80_alu;|endpackage" "" alu_text "${alu_text}")
string(REGEX REPLACE "z80_alu::|endmodule" "" datapath_text "${datapath_text}")
file(CONFIGURE OUTPUT ${joined} @ONLY
     CONTENT "`line 1 \"${datapath}\" 0\n${datapath_text}`line 1 \"${alu}\" 0\n${alu_text}endmodule\n")
file(STRINGS ${rtl}/sources.f sources)
list(TRANSFORM sources PREPEND ${rtl}/)
list(REMOVE_ITEM sources ${alu} ${datapath})

zx_variant(coverage UNSAVED DEPENDS ${points} DEFINES VM_COVERAGE=1 SOURCES ${VERILATOR_ROOT}/include/verilated_cov.cpp
           ARGS --coverage --assert --output-split-cfuncs 300 ${sources} ${joined} ${points})
set_source_files_properties(${VERILATOR_ROOT}/include/verilated_cov.cpp PROPERTIES COMPILE_OPTIONS -w)

add_custom_target(lint_coverage_points
                  COMMAND ${VERILATOR_BIN} --lint-only -Wall --top-module spectrum -F ${rtl}/sources.f ${points})
add_dependencies(lint_inputs lint_coverage_points)

zx_tests(coverage_tests zx_coverage GTest::gtest_main)
