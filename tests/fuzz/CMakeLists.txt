# `make fuzz` builds these with Clang's libFuzzer. Other compilers build the entry points alone, so that they are linted.
function(zx_fuzzer name source)
  if(ZX_FUZZ)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
  endif()
  target_link_libraries(${name} PRIVATE zx_options ${ARGN})
endfunction()

zx_fuzzer(zxasm_fuzz fuzz_assembler.cpp z80asm)
add_executable(zxasm_fuzz_seeds EXCLUDE_FROM_ALL write_assembler_seeds.cpp)
target_link_libraries(zxasm_fuzz_seeds PRIVATE zx_options)

zx_fuzzer(files_fuzz fuzz_files.cpp zx_scenario zx_vectors zx_assets)
