// What a command costs, and the yardstick: libz80ex alone.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace zx {

struct Cost {
  double cpu_seconds = 0;
  double wall_seconds = 0;
  double megabytes = 0;
};

// Runs it in the shell, without its output. Throws unless it exits with 0.
Cost measure(const std::string& command);

// T-states per second of CPU time, on this ROM with flat RAM and an interrupt in every frame.
double z80ex_speed(std::span<const std::uint8_t> rom);

}  // namespace zx
