#include "sim/check/port_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/check/screen_layout.hpp"
#include "sim/model/errors.hpp"

namespace zx {

PortCheck::PortCheck(const CheckSetup& setup)
    : machine_(setup.machine),
      memory_(setup.machine.model, setup.memory),
      keys_(setup.keys),
      joystick_(setup.joystick) {}

void PortCheck::on_restart(Clock /*now*/, const CpuState& /*cpu*/, const PortState& ports) {
  memory_.restart(ports);
  ay_.restart(ports);
  port_fe_ = ports.ula;
}

void PortCheck::on_poke(unsigned bank, unsigned offset, std::span<const std::uint8_t> bytes) {
  memory_.poke(bank, offset, bytes);
}

void PortCheck::on_pins(Clock first, std::span<const Pins> each_clock) {
  if (each_clock.empty()) return;
  mic_ = {first, each_clock.front().has(Pins::kMic)};
  // No port cycle starts this long before the batch in which it ends, unless WAIT holds it.
  constexpr Clock kLongestCycle = 10'000;
  while (ear_.size() > 1 && ear_[1].clock + kLongestCycle < first) ear_.pop_front();
  for (std::size_t index = 0;;) {
    index = find_change(each_clock, index, Pins::kEar, ear_.back().value ? Pins::kEar : 0);
    if (index == each_clock.size()) break;
    ear_.push_back({first + index, !ear_.back().value});
  }
}

void PortCheck::on_cycles(std::span<const BusCycle> completed) {
  for (const BusCycle& cycle : completed) {
    if (cycle.kind == CycleKind::kIn) check_read(cycle);
    if (cycle.start == mic_.clock && mic_.value != ((port_fe_ & 8) != 0)) {
      throw CheckFailure(std::string(name()), cycle.start, cycle.pc, "the MIC pin differs from bit 3 of port FE");
    }
    if (cycle.kind == CycleKind::kOut) {
      if ((cycle.address & 1) == 0) port_fe_ = cycle.data;
      if (machine_.has_ay()) ay_.on_port_write(cycle.address, cycle.data);
    }
    memory_.follow(cycle);
  }
}

// Any other device outvotes the ULA. An input that changes during the cycle may be read before or after.
void PortCheck::check_read(const BusCycle& cycle) {
  constexpr std::uint8_t kEarBit = 0x40;
  const std::uint16_t port = cycle.address;
  const auto ay = machine_.has_ay() ? ay_.read(port) : std::nullopt;
  std::string_view source = "the floating bus";
  std::uint8_t expected = 0;
  std::uint8_t mask = 0xFF;
  if (machine_.kempston && (port & 0xE0) == 0) {
    source = "the joystick";
    expected = joystick_.at(cycle.start);
    mask = ~(expected ^ joystick_.at(cycle.end()));
  } else if (ay) {
    source = "the AY";
    expected = *ay;
  } else if ((port & 1) == 0) {
    source = "the ULA";
    const auto later = std::ranges::upper_bound(ear_, cycle.start, {}, &Change<bool>::clock);
    const bool ear_is_known = later != ear_.begin() && (later == ear_.end() || later->clock >= cycle.end());
    expected = ula_byte(port, cycle.start);
    mask = ~(expected ^ ula_byte(port, cycle.end())) & (ear_is_known ? 0xFF : ~kEarBit);
    if (ear_is_known && std::prev(later)->value) expected ^= kEarBit;
  } else {
    expected = floating_byte(cycle.end() - 1);
  }
  if (((cycle.data ^ expected) & mask) == 0) return;
  throw CheckFailure(
      std::string(name()), cycle.start, cycle.pc,
      fmt::format("port 0x{:04X}: expected 0x{:02X} from {}, seen 0x{:02X}", port, expected, source, cycle.data));
}

std::uint8_t PortCheck::ula_byte(std::uint16_t port, Clock clock) {
  const KeyMatrix keys = keys_.at(clock);
  unsigned down = 0;
  for (unsigned row = 0; row < 8; ++row) {
    if ((port >> (8 + row) & 1) == 0) down |= keys >> 5 * row & 0x1F;
  }
  const bool ear = (port_fe_ & (machine_.issue2 && machine_.model == Model::k48 ? 0x18 : 0x10)) != 0;
  return (ear ? 0xFF : 0xBF) & ~down;
}

std::uint8_t PortCheck::floating_byte(Clock clock) const {
  const Timing timing = timing_of(machine_);
  const unsigned since = timing.moment_at(clock).tstate - timing.first_contended_tstate;  // Huge before the paper.
  const unsigned line = since / timing.line_tstates;
  const unsigned tstate = since % timing.line_tstates;
  if (line >= kPaperLines) return 0xFF;
  for (unsigned column = tstate / 8 * 2; column < std::min(tstate / 8 * 2 + 2, kPaperColumns); ++column) {
    if (tstate == fetch_delay(column)) return memory_.screen()[bitmap_offset(column, line)];
    if (tstate == fetch_delay(column) + 1) return memory_.screen()[attribute_offset(column, line)];
  }
  return 0xFF;
}

}  // namespace zx
