// libFuzzer's entry point for the files of zxsim and zxasset: each must be read, or refused with a message that names
// it. ZX_FUZZ_FILE is the name to give the input, and so its kind. fuzz_files.sh prepares the folder to run in.
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "game/assets/subcommand.hpp"
#include "sim/media/tape.hpp"
#include "sim/model/errors.hpp"
#include "sim/report/results.hpp"
#include "sim/scenario/scenario.hpp"
#include "sim/vectors/vectors.hpp"

namespace zx {
namespace {

void play_tape(const std::string& path) {
  constexpr int kPulses = 20'000;
  Tape tape(path, read_file(path));
  for (int pulse = 0; pulse < kPulses && !tape.at_end(); ++pulse) tape.next_pulse(true);
}

void read_input(const std::string& path) {
  const std::string extension = extension_of(path);
  std::ostringstream unused;
  if (extension == ".toml") {
    read_scenario(path, read_outline(path).machines.front(), 1);
  } else if (extension == ".keys") {
    const KeyScript script = parse_keys(read_text(path), path);
    timelines_of(script, timing_of({}));
    if (format_keys(parse_keys(format_keys(script), "")) != format_keys(script)) std::abort();
  } else if (extension == ".sym") {
    read_symbols(path);
  } else if (extension == ".tap" || extension == ".tzx") {
    play_tape(path);
  } else if (path == kResultsFile) {
    junit_xml(suite_from_json(read_text(path), path));
  } else if (extension == ".json" || extension == ".in" || extension == ".expected") {
    run_vectors({path}, unused);
  } else if (assets::Subcommand::all().contains(extension.substr(1))) {
    assets::Subcommand::all().at(extension.substr(1))->convert({.inputs = {path}});
  } else {
    read_snapshot(path);
  }
}

}  // namespace
}  // namespace zx

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::string path = std::getenv("ZX_FUZZ_FILE");
  zx::write_file(path, {data, size});
  try {
    zx::read_input(path);
  } catch (const std::runtime_error& refusal) {
    // Fuse's vectors are two files, and the fault may show in the other.
    if (std::string_view(refusal.what()).find(path.substr(0, path.find('.') + 1)) == std::string_view::npos) {
      std::cerr << "The message does not name the file: " << refusal.what() << '\n';
      std::abort();
    }
  }
  return 0;
}
