include(embed.cmake)
find_package(ZLIB REQUIRED)

# GTKWave's FST library, whose sources come with Debian's Verilator.
find_path(ZX_FST_DIR fstapi.c PATHS /usr/share/verilator/include/gtkwave ${VERILATOR_ROOT}/include/gtkwave REQUIRED)
set(fst_sources ${ZX_FST_DIR}/fstapi.c ${ZX_FST_DIR}/lz4.c ${ZX_FST_DIR}/fastlz.c)
set_source_files_properties(${fst_sources} PROPERTIES LANGUAGE CXX)
add_library(zx_fst STATIC ${fst_sources})
set_target_properties(zx_fst PROPERTIES UNITY_BUILD OFF SYSTEM ON EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(zx_fst PUBLIC ${ZX_FST_DIR})
target_compile_definitions(zx_fst PRIVATE FST_CONFIG_INCLUDE="fst_config.h")
target_compile_options(zx_fst PRIVATE -w -fno-sanitize=alignment)  # It stores unaligned words on purpose.
target_link_libraries(zx_fst PUBLIC ZLIB::ZLIB)

zx_library(zx_waves zx_bench zx_load zx_report)
target_link_libraries(zx_waves PRIVATE zx_fst)
foreach(layout cpu_bus contention video ay)
  zx_embed(zx_waves ${PROJECT_SOURCE_DIR}/waves/${layout}.gtkw)
endforeach()
