// Starts the fuzzer's corpus from the language tests, which use every directive. Usage: zxasm_fuzz_seeds FOLDER
#include <filesystem>
#include <fstream>

#include "tests/z80asm/language_cases.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::filesystem::path folder = argv[1];
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  int count = 0;
  const auto write = [&](const auto& cases) {
    for (const auto& one : cases) std::ofstream(folder / ("seed" + std::to_string(count++))) << one.source;
  };
  write(zxasm::kByteCases);
  write(zxasm::kOwnByteCases);
  write(zxasm::kFileCases);
  write(zxasm::kErrorCases);
  return error ? 1 : 0;
}
