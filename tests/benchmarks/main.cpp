// zxsim_bench BUILD_FOLDER [long]: times zxsim through its command line, beside libz80ex. `make bench` drives it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iostream>

#include "sim/media/files.hpp"
#include "sim/media/rom.hpp"
#include "sim/model/machine.hpp"
#include "sim/report/shell.hpp"
#include "tests/benchmarks/measure.hpp"

namespace zx {
namespace {

constexpr int kRounds = 5, kFrames = 400;

void row(const std::string& work, const std::string& result, const std::string& target) {
  std::cout << fmt::format("| {:52} | {:44} | {:22} |", work, result, target) << std::endl;
}

// Other work on the machine only ever adds time, so the best round is the truest.
Cost better(const Cost& a, const Cost& b) {
  return {std::min(a.cpu_seconds, b.cpu_seconds), std::min(a.wall_seconds, b.wall_seconds), b.megabytes};
}

// Commands run in BUILD_FOLDER/bench.
Cost best_of(const std::string& arguments, int rounds = kRounds) {
  Cost best = measure("../zxsim " + arguments);
  while (--rounds > 0) best = better(best, measure("../zxsim " + arguments));
  return best;
}

struct Workload {
  const char* name;
  std::string rom;
  std::string flags;

  std::string run(const char* machine, int frames) const {
    return fmt::format("{} {} --machine {} --ay --frames {}", rom, flags, machine, frames);
  }
};

const Workload kRaid{"Attribute Raid", "../game/raid.rom", "--keys '10-15:SPACE 40-100000:SPACE'"};
const Workload kBusy{"A mix that never halts", "busy.rom"};
const Workload kBasic{"BASIC at its prompt, never halting", default_rom_path()};

void time_machines() {
  for (const Workload& workload : {kRaid, kBusy, kBasic}) {
    const Bytes rom = read_file(workload.rom);
    for (const Model model : {Model::k48, Model::k128}) {
      const char* machine = model == Model::k48 ? "48k" : "128k";
      double ours = 0, yardstick = 0;
      for (int round = 0; round < kRounds; ++round) {
        yardstick = std::max(yardstick, z80ex_speed(rom));
        ours = std::max(ours, kFrames / best_of("run " + workload.run(machine, kFrames), 1).cpu_seconds);
      }
      row(fmt::format("{}, {}", workload.name, machine),
          fmt::format("{:.0f} frames/s, 1/{:.0f} of libz80ex ({:.0f} MT/s)", ours,
                      yardstick / (ours * timing_of({model}).frame_tstates()), yardstick / 1e6),
          "1/87");
    }
  }
}

// The commands take turns, so that a slow spell of the machine meets them all.
std::vector<Cost> best_in_turns(const std::vector<std::string>& commands) {
  std::vector<Cost> best(commands.size(), {1e9, 1e9});
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t n = 0; n < commands.size(); ++n) best[n] = better(best[n], best_of(commands[n], 1));
  }
  return best;
}

void time_options() {
  const std::array<std::string, 4> options{"run", "run --lockstep", "run --wav sound.wav", "profile"};
  for (const Workload& workload : {kRaid, kBusy}) {
    std::vector<std::string> commands(options.begin(), options.end());
    for (std::string& command : commands) command += " " + workload.run("128k", kFrames / 2);
    const std::vector<Cost> costs = best_in_turns(commands);
    for (std::size_t n = 1; n < options.size(); ++n) {
      row(fmt::format("`{}`: {}", options[n], workload.name),
          fmt::format("{:.0f}% of the plain speed", 100 * costs[0].cpu_seconds / costs[n].cpu_seconds), "70%");
    }
  }
}

void time_short_jobs() {
  const auto timed = [](const std::string& work, const std::string& arguments, const std::string& target) {
    row(work, fmt::format("{:.0f} ms", 1000 * best_of(arguments).cpu_seconds), target);
  };
  timed("Start to first frame", "run ../game/raid.rom --frames 1 --png first.png", "50 ms");
  timed("A 48K tape, to its first instruction", "run ../game/raid.tap --until 0x8000", "1 s");
  timed("One frame as VCD", "run busy.rom --frames 1 --vcd frame.vcd", "200 ms");

  std::string cases;
  for (int n = 0; n < 1000; ++n) cases += fmt::format("[{}, {}],", n % 256, 2 * n % 256);
  write_file("cases.toml",
             "program = 'busy.rom'\n[[call]]\nroutine = 'double'\ncolumns = 'a -> a'\ncases = [" + cases + "]\n");
  timed("1,000 routine cases", "test cases.toml --out results", "1 s");

  write_file("seeds.toml", "program = 'busy.rom'\nframes = 100\nseed = [1, 2, 3, 4, 5, 6]\n");
  const std::vector<Cost> jobs =
      best_in_turns({"test seeds.toml -j1 --out results", "test seeds.toml -j2 --out results"});
  row("`test -j2`", fmt::format("{:.2f} times `-j1`", jobs[0].wall_seconds / jobs[1].wall_seconds), "1.8");
}

// In files of 1,000, as SingleStepTests has them. Ours is an INI, which is longer than most.
void time_vectors() {
  const std::string list = read_text(ZX_SOURCE_DIR "/tests/vectors/own/ini.json");
  const std::vector<std::string> vectors(1000, list.substr(1, list.rfind(']') - 1));
  write_file("v.json", fmt::format("[{}]", fmt::join(vectors, ",")));
  const std::vector<std::string> files(1600, "v.json");
  row("1.6 million vectors",
      fmt::format("{:.0f} s", best_of(fmt::format("vectors {}", fmt::join(files, " ")), 1).cpu_seconds), "60 s");
}

// In a copy of the checkout, by the wall clock.
void time_builds() {
  std::filesystem::remove_all("copy");
  std::filesystem::create_directory("copy");
  measure(fmt::format("tar -C {0} -cf copy.tar $(git -C {0} ls-files)", shell_word(ZX_SOURCE_DIR)));
  measure("tar -C copy -xf copy.tar");
  const auto timed = [](const std::string& work, const std::string& target) {
    row(work, fmt::format("{:.0f} s", measure("env -u MAKEFLAGS make -C copy sim").wall_seconds), target);
  };
  timed("`make sim` from nothing", "300 s");
  measure("sed -i 's/mic_o = port_fe.3./mic_o = port_fe[3] \\&\\& rst_ni/' copy/rtl/spectrum.sv");
  timed("`make sim` after a one-line RTL edit", "90 s");
  measure("sed -i '1a SPARE equ 1' copy/game/raid/main.asm");
  timed("`make sim` after a game edit", "60 s");
  std::filesystem::remove_all("copy");
}

void time_long_jobs() {
  const auto memory = [](const std::string& work, const std::string& flags, int frames) {
    const auto peak = [&](int length) {
      return best_of(fmt::format("run {} {}", kRaid.run("128k", length), flags), 1).megabytes;
    };
    row(work, fmt::format("{:.0f} MB; {:.0f} MB for a tenth as many", peak(frames), peak(frames / 10)),
        "flat, under 100 MB");
  };
  memory("Memory, 200 frames of FST", "--fst long.fst", 200);
  memory("Memory, 100,000 frames with sound", "--wav long.wav", 100'000);
  std::filesystem::remove("long.fst");
  std::filesystem::remove("long.wav");
}

}  // namespace
}  // namespace zx

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw std::invalid_argument("usage: zxsim_bench BUILD_FOLDER [long]");
    std::filesystem::current_path(std::filesystem::path(argv[1]) / "bench");
    zx::row("Work", "Measured", "Target");
    zx::row("---", "---", "---");
    zx::time_machines();
    zx::time_options();
    zx::time_short_jobs();
    zx::time_vectors();
    if (argc > 2) {
      zx::time_builds();
      zx::time_long_jobs();
    }
  } catch (const std::exception& error) {
    std::cerr << "zxsim_bench: " << error.what() << '\n';
    return 1;
  }
}
