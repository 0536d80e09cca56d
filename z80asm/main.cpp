#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "z80asm/command_line.hpp"

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error like a full disk.
  try {
    std::vector<std::string> arguments;
    if (const char* usual = std::getenv("SJASMPLUSOPTS")) {
      std::istringstream words(usual);
      for (std::string word; words >> word;) arguments.push_back(word);
    }
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    return zxasm::run_command(zxasm::parse_command_line(std::move(arguments)));
  } catch (const zxasm::UsageError& problem) {
    std::fprintf(stderr, "zxasm: error: %s\nSee zxasm --help.\n", problem.what());
    return 2;
  } catch (const std::exception& problem) {
    std::fprintf(stderr, "zxasm: error: %s\n", problem.what());
    return 1;
  }
}
