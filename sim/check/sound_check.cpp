#include "sim/check/sound_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/model/errors.hpp"

namespace zx {
namespace {

// Ticks are counted from power-on. The level settles soon after each, and then holds until the next.
constexpr Clock kAyTickClocks = 32, kSettlingClocks = 4;

// Matthew Westcott's measurements of the DAC, and the voltage of an issue 3 ULA's pin for bits 4 and 3 of port FE.
constexpr std::array<double, 16> kDacCurve{0,      0.0138, 0.0205, 0.0291, 0.0423, 0.0618, 0.0847, 0.1369,
                                           0.1691, 0.2647, 0.3527, 0.4499, 0.5704, 0.6873, 0.8482, 1};
constexpr std::array<double, 4> kBeeperVolts{0.34, 0.65, 3.59, 3.75};

// Halves round up, also where binary fractions fall just short of one.
template <std::size_t kSteps>
constexpr std::array<unsigned, kSteps> whole_levels(const std::array<double, kSteps>& curve, double full_scale) {
  std::array<unsigned, kSteps> levels{};
  std::ranges::transform(curve, levels.begin(), [&](double height) {
    return static_cast<unsigned>((height - curve.front()) / (curve.back() - curve.front()) * full_scale + 0.500001);
  });
  return levels;
}

constexpr auto kChannelLevels = whole_levels(kDacCurve, 15'000);
constexpr auto kBeeperLevels = whole_levels(kBeeperVolts, 20'000);

}  // namespace

void SoundCheck::on_restart(Clock now, const CpuState& /*cpu*/, const PortState& ports) {
  // The generators carry on, and do not count skipped time.
  compare_from_ = now + kAyTickClocks;
  run_ticks(audio_end_);
  for (const PortWrite& write : ay_writes_) ay_.on_port_write(write.port, write.data);
  ay_writes_.clear();
  ula_writes_.clear();
  next_tick_ += now - audio_end_;
  cycles_end_ = audio_end_ = now;
  ay_.restart(ports);
  port_fe_ = ports.ula;
}

void SoundCheck::on_cycles(std::span<const BusCycle> completed) {
  for (const BusCycle& cycle : completed) {
    if (cycle.kind != CycleKind::kOut) continue;
    const PortWrite write{cycle.start + 2 + Clock{2} * cycle.stalls[0], cycle.end(), cycle.address, cycle.data};
    if (has_ay_) ay_writes_.push_back(write);
    if ((cycle.address & 1) == 0) ula_writes_.push_back(write);
  }
  if (completed.empty()) return;
  cycles_end_ = completed.back().end();
  pc_ = completed.back().pc;
}

void SoundCheck::on_audio(Clock /*first*/, Clock end, std::span<const Change<std::uint16_t>> changes) {
  changes_.insert(changes_.end(), changes.begin(), changes.end());
  audio_end_ = end;
  run_ticks(std::max(std::min(cycles_end_, audio_end_), kAyTickClocks) - kAyTickClocks);
}

void SoundCheck::run_ticks(Clock end) {
  for (; next_tick_ < end; next_tick_ += kAyTickClocks) {
    for (; !ay_writes_.empty() && ay_writes_.front().strobe < next_tick_; ay_writes_.pop_front()) {
      ay_.on_port_write(ay_writes_.front().port, ay_writes_.front().data);
    }
    ay_.tick();
    if (next_tick_ < compare_from_) continue;
    compare_level(next_tick_ + kSettlingClocks);
    while (!changes_.empty() && changes_.front().clock <= next_tick_ + kAyTickClocks) {
      compare_level(changes_.front().clock);
    }
  }
}

void SoundCheck::compare_level(Clock clock) {
  for (; !changes_.empty() && changes_.front().clock <= clock; changes_.pop_front()) level_ = changes_.front().value;
  for (; !ula_writes_.empty() && ula_writes_.front().end <= clock; ula_writes_.pop_front()) {
    port_fe_ = ula_writes_.front().data;
  }
  if (!ula_writes_.empty() && ula_writes_.front().strobe <= clock) return;  // The beeper is changing.

  const std::array<unsigned, 3> channels{ay_.level(0), ay_.level(1), ay_.level(2)};
  const unsigned beeper = port_fe_ >> 3 & 3;
  unsigned expected = kBeeperLevels[beeper];
  for (const unsigned channel : channels) expected += kChannelLevels[channel];
  if (expected == level_) return;
  throw CheckFailure(std::string(name()), clock, pc_,
                     fmt::format("level expected {} (AY channels at {}, speaker {}, MIC {}), seen {}", expected,
                                 fmt::join(channels, ", "), beeper >> 1, beeper & 1, level_));
}

}  // namespace zx
