// Runs the model on random programs, so that the compiler learns which of its branches are common.
#include <Vsim_top___024root.h>

#include <array>
#include <random>

#include "sim/bench/tuning/clock_loop.hpp"

int main() {
  constexpr int kRounds = 12, kBatchesPerRound = 70;  // About a frame each.
  constexpr unsigned kHalt = 0x76, kConfigurations = 4;
  VerilatedContext context;
  context.threads(1);
  Vsim_top top(&context);
  std::mt19937 random(1);
  std::array<zx::Pins, 2048> pins;
  top.ce_i = 1;
  top.eval_step();
  for (int round = 0; round < kRounds; ++round) {
    top.config_i = round % kConfigurations;
    top.rst_ni = 0;
    top.tick_i ^= 1;
    top.eval_step();
    top.rst_ni = 1;
    top.eval_step();
    // Games spend much of each frame halted, and other programs never do.
    const bool halts = round % 3 == 0;
    for (int batch = 0; batch < kBatchesPerRound; ++batch) {
      // New memory for each batch gets the program out of any loop.
      for (CData& byte : top.rootp->sim_top__DOT__memory.m_storage) {
        byte = random();
        if (byte == kHalt && !halts) byte = 0;
      }
      // Lockstep stops at each boundary, and peeks there.
      const std::uint64_t events = batch % 4 == 0 ? zx::Pins::kBoundary : 0;
      for (std::size_t count = 0; count < pins.size();) {
        top.peek_i = count != 0 ? 1 : 0;
        count += zx::run_clocks(top, std::span(pins).subspan(count), events, 0);
      }
    }
  }
}
