zx_tests(z80asm_tests z80asm GTest::gtest_main z80ex z80ex_dasm)
add_dependencies(z80asm_tests zxasm)

add_executable(zxasm_bench EXCLUDE_FROM_ALL bench/main.cpp)
target_link_libraries(zxasm_bench PRIVATE z80asm zx_options)
add_dependencies(zxasm_bench zxasm)
add_dependencies(bench_programs zxasm_bench)
