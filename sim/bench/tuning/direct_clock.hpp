// Clocks the model without Verilator's scheduler, which would cost a fifth of each clock.
// When the clock's rising edge is the only event that the RTL waits for, all that the scheduler does is run the logic
// of that edge once. find_clock_edges.cmake allows this file only then. It follows the generated sources in their unit.
#pragma once

#include <Vsim_top.h>
#include <Vsim_top___024root.h>

#include <bit>
#include <cstdint>

#ifdef __clang_analyzer__  // The linter sees this file without the generated sources.
void Vsim_top___024root___eval_nba(Vsim_top___024root* root);
#endif

namespace zx {

inline void run_edge_logic(Vsim_top___024root& root) {
  // The first event has happened. Verilator's versions keep these flags as bools or as bits, under several types.
  static_assert(std::endian::native == std::endian::little);
  *reinterpret_cast<std::uint8_t*>(&root.__VnbaTriggered) = 1;
  Vsim_top___024root___eval_nba(&root);
}

[[gnu::noinline, gnu::flatten]] inline void any_clock(Vsim_top& top) { run_edge_logic(*top.rootp); }

// Every branch does the same. They differ in what the compiler knows, so each gets a copy of the model without the
// logic for reset, the back door and the other edge of the CPU's clock.
template <typename Root>
void plain_clock(Vsim_top& top, Root& root) {
  root.rst_ni = root.ce_i = 1;
  root.peek_i = root.poke_i = 0;
  if constexpr (requires { root.sim_top__DOT__u_spectrum__DOT__rise, root.sim_top__DOT__u_spectrum__DOT__fall; }) {
    auto& rise = root.sim_top__DOT__u_spectrum__DOT__rise;
    auto& fall = root.sim_top__DOT__u_spectrum__DOT__fall;
    if (rise == 0 && fall == 1) return run_edge_logic(root);
    if (rise == 1 && fall == 0) return run_edge_logic(root);
  }
  any_clock(top);
}

struct PlainClocks {
  void tick() const { plain_clock(top, root); }
  std::uint64_t probe() const { return root.probe_o; }

  Vsim_top& top;
  Vsim_top___024root& root = *top.rootp;
};

}  // namespace zx
