#include "tests/benchmarks/measure.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <z80ex/z80ex.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <stdexcept>

#include "sim/model/machine.hpp"

namespace zx {

Cost measure(const std::string& command) {
  const std::string quiet = "exec " + command + " >/dev/null 2>&1";
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    execl("/bin/sh", "sh", "-c", quiet.c_str(), nullptr);
    _exit(127);
  }
  int result = 0;
  rusage usage{};
  if (wait4(child, &result, 0, &usage) < 0 || !WIFEXITED(result) || WEXITSTATUS(result) != 0) {
    throw std::runtime_error("this did not end as expected: " + command);
  }
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime),
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          static_cast<double>(usage.ru_maxrss) / 1024};
}

double z80ex_speed(std::span<const std::uint8_t> rom) {
  constexpr int kYardstickFrames = 5000;
  static std::array<std::uint8_t, 0x10000> memory;
  std::ranges::copy(rom, memory.begin());
  Z80EX_CONTEXT* cpu =
      z80ex_create([](Z80EX_CONTEXT*, Z80EX_WORD address, int, void*) { return memory[address]; }, nullptr,
                   [](Z80EX_CONTEXT*, Z80EX_WORD address, Z80EX_BYTE value, void*) {
                     if (address >= kPageSize) memory[address] = value;
                   },
                   nullptr, [](Z80EX_CONTEXT*, Z80EX_WORD, void*) -> Z80EX_BYTE { return 0xFF; }, nullptr,
                   [](Z80EX_CONTEXT*, Z80EX_WORD, Z80EX_BYTE, void*) {}, nullptr,
                   [](Z80EX_CONTEXT*, void*) -> Z80EX_BYTE { return 0xFF; }, nullptr);
  const std::clock_t start = std::clock();
  std::uint64_t tstates = 0;
  for (std::uint64_t frame = 1; frame <= kYardstickFrames; ++frame) {
    tstates += z80ex_int(cpu);
    while (tstates < frame * timing_of({}).frame_tstates()) tstates += z80ex_step(cpu);
  }
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  z80ex_destroy(cpu);
  return static_cast<double>(tstates) / seconds;
}

}  // namespace zx
