zx_tests(bench_tests zx_bench zx_check z80asm GTest::gtest_main)
add_test(NAME ClockLoop.BypassesTheSchedulerOnlyForOneEdge COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/clock_edges_test.sh ${VERILATOR_BIN})
