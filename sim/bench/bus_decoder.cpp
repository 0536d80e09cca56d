#include "sim/bench/bus_decoder.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "sim/model/errors.hpp"

namespace zx {
namespace {

// The strobes, shifted down to one byte.
constexpr unsigned kStrobeShift = 24, kStrobeMask = 0x7F;
enum Strobe : unsigned { kNone = 0, kM1 = 1, kMreq = 2, kIorq = 4, kRd = 8, kWr = 16, kRfsh = 32, kBusak = 64 };
constexpr std::array kStrobeNames{"M1", "MREQ", "IORQ", "RD", "WR", "RFSH", "BUSAK"};
static_assert(Pins::kM1 >> kStrobeShift == kM1 && Pins::kBusak >> kStrobeShift == kBusak);

#ifdef ZX_FOREIGN_CPU
constexpr std::uint64_t kDrivePin = 0, kHaltPin = 0;  // A wrapper need not have them.
#else
constexpr std::uint64_t kDrivePin = Pins::kDrivesData, kHaltPin = Pins::kHalt;
#endif
constexpr std::uint64_t kAddressPins = 0xFFFF, kDataPins = 0xFF'0000, kStrobePins = kStrobeMask << kStrobeShift;
constexpr unsigned kDrive = Pins::kDrivesData >> kStrobeShift;

constexpr unsigned halves(unsigned first, unsigned second) { return first << 8 | second; }
constexpr unsigned strobes(Pins pins) { return pins.bits >> kStrobeShift & kStrobeMask; }

enum Phase : std::uint8_t {
  kBetween,
  kStillReleased,
  kAfterRelease,
  kAfterIdle,  // Up to here, the next T-state may open a cycle.
  kIdle1,
  kReleased1,
  kReleaseEnds,
  kFetch1,
  kFetch2,
  kRefresh3,
  kRefresh4,
  kAck1,
  kAck2,
  kAckWaitA,
  kAckWaitB,
  kRead1,
  kRead2,
  kRead3,
  kWrite1,
  kWrite2,
  kWriteWait,
  kWrite3,
  kIn2,
  kInWait,
  kIn3,
  kOut2,
  kOutWait,
  kOut3,
  kPhases
};

enum Duty : std::uint8_t {
  kPlain,
  kTakesEarly,  // The data is valid in the first half.
  kTakesLate,
  kRefreshes  // The address changes to I and R.
};

struct Rule {
  constexpr Rule() = default;
  constexpr Rule(const char* words, unsigned first, unsigned second, Phase then, Duty work = kPlain,
                 Phase if_waiting = kPhases)
      : name(words),
        first_half{std::uint64_t{first} << kStrobeShift},
        second_half{std::uint64_t{second} << kStrobeShift},
        watched(kAddressPins | kStrobePins | Pins::kBoundary | kDrivePin | kHaltPin |
                ((first & kDrive) != 0 ? kDataPins : 0)),
        next{then, if_waiting == kPhases ? then : if_waiting},
        duty(work) {}

  const char* name = "";
  Pins first_half, second_half;
  std::uint64_t watched = 0;    // Of these, the address, the data and HALT must stay as they were.
  std::array<Phase, 2> next{};  // Without WAIT, and with it.
  Duty duty = kPlain;
};

// The CPU drives the data bus from the middle of T1 to the end of a write, and at no other time.
constexpr unsigned kFetching = kM1 | kMreq | kRd, kReading = kMreq | kRd, kWriting = kDrive | kMreq | kWr;
constexpr unsigned kInput = kIorq | kRd, kOutput = kDrive | kIorq | kWr;

// Every T-state, from traces of the real chip.
constexpr std::array<Rule, kPhases> kRules{{
    {},
    {},
    {},
    {},
    {"an internal T-state", kNone, kNone, kAfterIdle},
    {"a released bus", kBusak, kBusak, kStillReleased},
    {"a released bus", kBusak, kNone, kAfterRelease},
    {"T1 of a fetch", kM1, kFetching, kFetch2},
    {"T2 of a fetch", kFetching, kFetching, kRefresh3, kTakesLate, kFetch2},
    {"T3 of a fetch", kRfsh, kRfsh | kMreq, kRefresh4, kRefreshes},
    {"T4 of a fetch", kRfsh | kMreq, kRfsh, kBetween},
    {"T1 of an acknowledge", kM1, kM1, kAck2},
    {"T2 of an acknowledge", kM1, kM1, kAckWaitA},
    {"the first wait state of an acknowledge", kM1, kM1 | kIorq, kAckWaitB},
    {"a wait state of an acknowledge", kM1 | kIorq, kM1 | kIorq, kRefresh3, kTakesLate, kAckWaitB},
    {"T1 of a read", kNone, kReading, kRead2},
    {"T2 of a read", kReading, kReading, kRead3, kPlain, kRead2},
    {"T3 of a read", kReading, kNone, kBetween, kTakesEarly},
    {"T1 of a write", kNone, kDrive | kMreq, kWrite2},
    {"T2 of a write", kDrive | kMreq, kWriting, kWrite3, kPlain, kWriteWait},
    {"a wait state of a write", kWriting, kWriting, kWrite3, kPlain, kWriteWait},
    {"T3 of a write", kWriting, kDrive, kBetween},
    {"T2 of a port read", kInput, kInput, kInWait},
    {"a wait state of a port read", kInput, kInput, kIn3, kPlain, kInWait},
    {"T3 of a port read", kInput, kNone, kBetween, kTakesEarly},
    {"T2 of a port write", kOutput, kOutput, kOutWait},
    {"a wait state of a port write", kOutput, kOutput, kOut3, kPlain, kOutWait},
    {"T3 of a port write", kOutput, kDrive, kBetween},
}};

// No stall of a working ULA comes near this; without a limit, a stuck clock would pass every check.
constexpr unsigned kStuckTstates = 32;

std::string strobe_names(unsigned asserted) {
  std::vector<const char*> names;
  for (std::size_t n = 0; n < kStrobeNames.size(); ++n) {
    if ((asserted >> n & 1U) != 0) names.push_back(kStrobeNames[n]);
  }
  return names.empty() ? "none" : fmt::format("{}", fmt::join(names, "+"));
}

std::string halves_text(Pins first_half, Pins second_half) {
  return strobe_names(strobes(first_half)) + " then " + strobe_names(strobes(second_half));
}

}  // namespace

void BusDecoder::fail(Clock clock, std::string_view detail) const {
  throw CheckFailure("bus protocol", clock, cycle_.pc, std::string(detail));
}

void BusDecoder::fail_strobes(Clock clock, std::string_view expected, Pins first_half, Pins second_half) const {
  fail(clock, fmt::format("address 0x{:04X}: expected {}, seen {}", first_half.address(), expected,
                          halves_text(first_half, second_half)));
}

void BusDecoder::fail_pins(Clock clock, unsigned phase, std::uint64_t wrong, Pins first_half, Pins second_half) const {
  const Rule& rule = kRules[phase];
  if ((wrong & kStrobePins) != 0) {
    fail_strobes(clock, fmt::format("{} ({})", rule.name, halves_text(rule.first_half, rule.second_half)), first_half,
                 second_half);
  }
  if ((wrong & kAddressPins) != 0) fail_address(clock, "within the cycle", address_, first_half, second_half);
  if ((wrong & Pins::kBoundary) != 0) fail(clock, "the back door shows an instruction boundary where no fetch starts");
  const char* what = (wrong & kDrivePin) != 0  ? "the data bus is wrongly driven"
                     : (wrong & kHaltPin) != 0 ? "HALT changed"
                                               : "the data changed";
  fail(clock, fmt::format("address 0x{:04X}: {} in {}", address_, what, rule.name));
}

void BusDecoder::fail_address(Clock clock, std::string_view when, std::uint16_t held, Pins first_half,
                              Pins second_half) const {
  fail(clock, fmt::format("expected the address to stay 0x{:04X} {}, seen 0x{:04X}", held, when,
                          (first_half.address() != held ? first_half : second_half).address()));
}

void BusDecoder::reach_boundary(std::vector<BusCycle>& cycles) {
  if (expected_ != kAfterIdle) return;
  if (drove_in_t1_) fail(cycle_.start, "the data bus is wrongly driven in an internal T-state");
  if (cycle_.address != address_before_) {
    fail_address(cycle_.start, "in an internal T-state", address_before_, {cycle_.address}, {});
  }
  cycles.push_back(cycle_);
  expected_ = kBetween;
}

// Gives the phase of a cycle's first T-state, and clears the pins that it leaves free.
unsigned BusDecoder::open_cycle(Clock clock, Pins& first_half, Pins& second_half) {
  const bool boundary = first_half.has(Pins::kBoundary);
  // Field by field: a temporary would be read back as vectors just after it was stored as bytes, which stalls.
  cycle_.start = clock - Clock{2} * stall_;
  cycle_.stalls = {};
  cycle_.tstates = cycle_.stalled = 0;
  cycle_.address = first_half.address();
  cycle_.refresh_address = 0;
  if (boundary) cycle_.pc = first_half.address();
  cycle_.data = second_half.data();
  cycle_.boundary = boundary;
  cycle_.diverted = boundary && first_half.has(Pins::kDiverted);
  cycle_.halted = first_half.has(Pins::kHalt);
  address_before_ = address_;
  address_ = first_half.address();
  const auto begin = [&](CycleKind kind, Phase phase) {
    if (boundary && first_half.has(Pins::kM1)) first_half.bits &= ~(Pins::kBoundary | Pins::kDiverted);
    cycle_.kind = kind;
    return phase;
  };
  switch (halves(strobes(first_half), strobes(second_half))) {
    case halves(kM1, kFetching):
      return begin(CycleKind::kFetch, kFetch1);
    case halves(kNone, kNone):
      // It may turn out to be T1 of a port write.
      drove_in_t1_ = second_half.has(kDrivePin);
      second_half.bits &= ~kDrivePin;
      return begin(CycleKind::kIdle, kIdle1);
    case halves(kNone, kReading):
      return begin(CycleKind::kRead, kRead1);
    case halves(kNone, kMreq):
      return begin(CycleKind::kWrite, kWrite1);
    case halves(kM1, kM1):
      return begin(CycleKind::kAcknowledge, kAck1);
    case halves(kBusak, kBusak):
      return begin(CycleKind::kReleased, kReleased1);
    case halves(kBusak, kNone):
      return begin(CycleKind::kReleased, kReleaseEnds);
    default:
      fail_strobes(clock, "the start of a cycle", first_half, second_half);
  }
}

// What looked like an internal T-state was T1 of a port access.
unsigned BusDecoder::turn_to_port(Pins first_half) {
  const bool input = first_half.has(Pins::kRd);
  if (kDrivePin != 0 && drove_in_t1_ == input && input != first_half.has(Pins::kWr)) {
    fail(cycle_.start, "the data bus is wrongly driven in T1 of a port access");
  }
  cycle_.kind = input ? CycleKind::kIn : CycleKind::kOut;
  return input ? kIn2 : kOut2;
}

void BusDecoder::take_stall(Clock clock, Pins first_half, Pins second_half) {
  if (!first_half.has(Pins::kCpuClock)) fail(clock, "the CPU's clock is low in the first half of a T-state");
  if (strobes(first_half) != strobes(second_half) || first_half.address() != second_half.address()) {
    fail(clock, "the CPU's pins changed while its clock was held");
  }
  if (++stall_ == kStuckTstates) fail(clock, "the CPU's clock has been held for longer than any stall");
}

void BusDecoder::take_tstate(Clock clock, Pins first_half, Pins second_half, std::vector<BusCycle>& cycles) {
  if ((first_half.bits & ~second_half.bits & Pins::kCpuClock) == 0) [[unlikely]] {
    return take_stall(clock, first_half, second_half);
  }
  unsigned phase = expected_;
  if (phase <= kAfterIdle) {
    if (phase == kAfterIdle && first_half.has(Pins::kIorq)) [[unlikely]] {
      phase = turn_to_port(first_half);
    } else {
      if (phase == (first_half.has(Pins::kBusak) ? kAfterRelease : kStillReleased)) {
        fail(clock, "BUSAK does not rise in the middle of the last T-state of a released bus");
      }
      reach_boundary(cycles);
      phase = open_cycle(clock, first_half, second_half);
    }
  }

  const Rule& rule = kRules[phase];
  if (rule.duty == kRefreshes) {
    address_ = cycle_.refresh_address = first_half.address();
  } else if (rule.duty != kPlain) {
    cycle_.data = (rule.duty == kTakesEarly ? first_half : second_half).data();
  }
  const std::uint64_t held = address_ | cycle_.data << 16 | *halt_;
  const std::uint64_t wrong =
      ((first_half.bits ^ rule.first_half.bits ^ held) | (second_half.bits ^ rule.second_half.bits ^ held)) &
      rule.watched;
  if (wrong != 0) [[unlikely]] {
    // HALT changes only in the middle of T4 of a fetch.
    const bool halt_changes = wrong == Pins::kHalt && phase == kRefresh4 && (first_half.bits & kHaltPin) == *halt_;
    if (!halt_changes) fail_pins(clock, phase, wrong, first_half, second_half);
    *halt_ ^= Pins::kHalt;
  }

  if (stall_ != 0) [[unlikely]] {
    if (cycle_.tstates < cycle_.stalls.size()) cycle_.stalls[cycle_.tstates] = stall_;
    cycle_.stalled += std::exchange(stall_, 0);
  }
  ++cycle_.tstates;
  expected_ = rule.next[first_half.has(Pins::kWait) ? 1 : 0];
  if (expected_ < kAfterIdle) cycles.push_back(cycle_);
}

[[gnu::flatten]] void BusDecoder::decode(const PinBatch& batch, std::vector<BusCycle>& cycles) {
  const std::span<const Pins> pins = batch.pins;
  if (!halt_ && !pins.empty()) halt_ = pins.front().bits & kHaltPin;
  std::size_t index = 0;
  if (unpaired_ && !pins.empty()) {
    take_tstate(batch.first - 1, *unpaired_, pins[index++], cycles);
    unpaired_.reset();
  }
  for (; index + 1 < pins.size(); index += 2) take_tstate(batch.first + index, pins[index], pins[index + 1], cycles);
  if (index < pins.size()) unpaired_ = pins[index];
}

}  // namespace zx
