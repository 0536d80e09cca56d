#include "sim/check/random_stream.hpp"

#include <algorithm>
#include <array>
#include <random>

namespace zx {

Timeline<ExpansionLines> random_expansion(std::uint32_t seed, ExpansionLines lines, Clock first, Clock end,
                                          unsigned rate) {
  struct Pulses {
    ExpansionLines line;
    unsigned longest_gap;
    unsigned longest_pulse;
  };
  // Interrupts are rare enough for a handler to return, and short enough that some are missed.
  constexpr std::array<Pulses, 4> kPulses{
      {{kPullInt, 1200, 40}, {kPullNmi, 3000, 12}, {kPullWait, 120, 10}, {kPullBusrq, 600, 16}}};
  std::mt19937 random(seed);
  Timeline<ExpansionLines> toggles;
  for (const Pulses& pulses : kPulses) {
    if ((lines & pulses.line) == 0) continue;
    for (Clock clock = first;;) {
      const Clock start = clock + 4 + random() % std::max(pulses.longest_gap / rate, 4U);
      // Some NMIs outlast their response, and must still count once.
      const bool held = pulses.line == kPullNmi && start % 8 == 0;
      clock = start + 2 + random() % pulses.longest_pulse + (held ? 200 : 0);
      if (clock >= end) break;
      toggles.push_back({start, pulses.line});
      toggles.push_back({clock, pulses.line});
    }
  }
  std::sort(toggles.begin(), toggles.end(), [](const auto& a, const auto& b) { return a.clock < b.clock; });

  Timeline<ExpansionLines> timeline;
  ExpansionLines low = 0;
  for (const auto& toggle : toggles) {
    low ^= toggle.value;
    if (timeline.empty() || timeline.back().clock != toggle.clock) timeline.push_back({toggle.clock});
    timeline.back().value = low;
  }
  return timeline;
}

}  // namespace zx
