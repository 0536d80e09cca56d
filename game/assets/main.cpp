#include <fmt/core.h>

#include <csignal>
#include <cstdio>
#include <stdexcept>

#include "game/assets/subcommand.hpp"
#include "sim/media/files.hpp"

namespace zx::assets {

namespace {

int print_usage() {
  fmt::print(stderr, "Usage: zxasset SUBCOMMAND [INPUT...] [--KEY=VALUE...] -o OUTPUT\n");
  for (const auto& [name, subcommand] : Subcommand::all()) fmt::print(stderr, "  {:10}{}\n", name, subcommand->summary);
  return 2;
}

int run_command_line(const std::vector<std::string>& words) {
  if (words.empty() || !Subcommand::all().contains(words[0])) return print_usage();
  Arguments arguments;
  std::string output;
  for (size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    const size_t equals = word.find('=');
    if (word == "-o" && i + 1 < words.size()) {
      output = words[++i];
    } else if (word.starts_with("--") && equals != std::string::npos) {
      arguments.options[word.substr(2, equals - 2)] = word.substr(equals + 1);
    } else if (word.starts_with('-')) {
      return print_usage();
    } else {
      arguments.inputs.push_back(word);
    }
  }
  if (output.empty()) return print_usage();
  write_file(output, Subcommand::all().at(words[0])->convert(arguments));
  return 0;
}

}  // namespace
}  // namespace zx::assets

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error like a full disk.
  try {
    return zx::assets::run_command_line({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
