#include "sim/bench/tuning/clock_loop.hpp"

#ifdef ZX_ONE_CLOCK_EDGE
#include "sim/bench/tuning/direct_clock.hpp"
#endif

namespace zx {

#ifndef ZX_ONE_CLOCK_EDGE
namespace {

void any_clock(Vsim_top& top) {
  top.tick_i ^= 1;
  top.eval_step();
}

struct PlainClocks {
  void tick() const { any_clock(top); }
  std::uint64_t probe() const { return top.probe_o; }

  Vsim_top& top;
};

}  // namespace
#endif

[[gnu::flatten]] std::size_t run_clocks(Vsim_top& top, std::span<Pins> pins, std::uint64_t events,
                                        std::uint64_t driven) {
  const PlainClocks clocks{top};
  auto next = pins.begin();
  next++->bits = clocks.probe() | driven;
  any_clock(top);
  top.peek_i = 0;
  for (; next != pins.end() && (clocks.probe() & events) == 0; ++next) {
    next->bits = clocks.probe() | driven;
    clocks.tick();
  }
  return next - pins.begin();
}

}  // namespace zx
