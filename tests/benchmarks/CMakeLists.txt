set(busy ${PROJECT_BINARY_DIR}/bench/busy)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
add_custom_command(OUTPUT ${busy}.rom ${busy}.sym
                   COMMAND zxasm ${CMAKE_CURRENT_SOURCE_DIR}/busy.asm -o ${busy}.rom --sym=${busy}.sym
                   DEPENDS zxasm busy.asm)
add_executable(zxsim_bench EXCLUDE_FROM_ALL main.cpp measure.cpp ${busy}.rom)
target_link_libraries(zxsim_bench PRIVATE zx_options zx_media zx_report z80ex)
target_compile_definitions(zxsim_bench PRIVATE ZX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(bench_programs zxsim_bench)
