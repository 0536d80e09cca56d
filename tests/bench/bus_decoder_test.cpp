#include "sim/bench/bus_decoder.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/bench/recorded_pins.hpp"

namespace zx::test {
namespace {

using testing::HasSubstr;

// 13 + 11 + 11 + 6 T-states with every kind of cycle but the acknowledge, then a NOP.
std::vector<Pins> every_cycle() { return recorded_pins("ld ($8000),a : in a,($FF) : out ($FF),a : inc hl", 2 * 45); }

std::vector<BusCycle> decoded(std::span<const Pins> pins, std::size_t batch_size = 1000) {
  BusDecoder decoder;
  std::vector<BusCycle> cycles;
  for (std::size_t first = 0; first < pins.size(); first += batch_size) {
    decoder.decode({first, pins.subspan(first, std::min(batch_size, pins.size() - first))}, cycles);
  }
  return cycles;
}

std::string bus_objection(const std::vector<Pins>& pins) {
  return objection_to([&] { decoded(pins); });
}

TEST(BusProtocol, DecodesTheSameCyclesInBatchesOfAnySize) {
  using enum CycleKind;
  const std::vector<std::tuple<CycleKind, int, int>> expected{
      {kFetch, 0, 0},  {kRead, 4, 0},  {kRead, 7, 0},   {kWrite, 10, 0}, {kFetch, 13, 3},
      {kRead, 17, 3},  {kIn, 20, 3},   {kFetch, 24, 5}, {kRead, 28, 5},  {kOut, 31, 5},
      {kFetch, 35, 7}, {kIdle, 39, 7}, {kIdle, 40, 7},  {kFetch, 41, 8}};
  const std::vector<Pins> pins = every_cycle();
  for (const std::size_t batch_size : {1, 3, 8, 1000}) {
    std::vector<std::tuple<CycleKind, int, int>> seen;
    for (const BusCycle& cycle : decoded(pins, batch_size)) seen.emplace_back(cycle.kind, cycle.start / 2, cycle.pc);
    EXPECT_EQ(seen, expected) << batch_size;
  }
}

TEST(BusProtocol, CatchesEverySingleWrongStrobeClockOrAddress) {
  const std::vector<Pins> good = every_cycle();
  for (std::size_t clock = 0; clock < 2 * 41; ++clock) {
    for (const std::uint64_t pin : {Pins::kM1, Pins::kMreq, Pins::kIorq, Pins::kRd, Pins::kWr, Pins::kRfsh,
                                    Pins::kBusak, Pins::kCpuClock, std::uint64_t{0x100}}) {
      // Alone, these make an internal T-state look like a stall or the end of a bus grant, which other checks judge.
      const bool internal = clock / 2 == 39 || clock / 2 == 40;
      if (internal && (pin == Pins::kCpuClock || pin == Pins::kBusak)) continue;
      std::vector<Pins> pins = good;
      pins[clock].bits ^= pin;
      EXPECT_THAT(bus_objection(pins), HasSubstr("bus protocol")) << "clock " << clock << ", pin " << pin;
    }
  }
}

TEST(BusProtocol, CatchesTheDataBusDrivenOrReleasedInAnyWrongHalf) {
  const std::vector<Pins> good = every_cycle();
  for (std::size_t clock = 0; clock < 2 * 41; ++clock) {
    if (good[clock].has(Pins::kBoundary)) continue;
    std::vector<Pins> pins = good;
    pins[clock].bits ^= Pins::kDrivesData;
    EXPECT_THAT(bus_objection(pins), HasSubstr("data bus")) << "clock " << clock;
  }
}

TEST(BusProtocol, SaysWhatItExpected) {
  std::vector<Pins> pins = every_cycle();
  pins[23].bits ^= Pins::kWr;
  EXPECT_EQ(bus_objection(pins),
            "bus protocol at 22: address 0x8000: expected T2 of a write (MREQ then MREQ+WR), seen MREQ then MREQ");
}

TEST(BusProtocol, CatchesAnIgnoredWait) {
  std::vector<Pins> pins = every_cycle();
  pins[2].bits |= Pins::kWait;
  EXPECT_THAT(bus_objection(pins), HasSubstr("expected T2 of a fetch"));
}

TEST(BusProtocol, CatchesDataThatChangesInAWrite) {
  std::vector<Pins> pins = every_cycle();
  pins[24].bits ^= 1 << 16;
  EXPECT_THAT(bus_objection(pins), HasSubstr("the data changed in T3 of a write"));
}

TEST(BusProtocol, CatchesANewAddressInAnInternalTstate) {
  std::vector<Pins> pins = every_cycle();
  for (std::size_t clock = 2 * 39; clock < 2 * 41; ++clock) pins[clock].bits ^= 0x4000;
  EXPECT_THAT(bus_objection(pins), HasSubstr("internal T-state"));
}

TEST(BusProtocol, LetsHaltChangeOnlyInTheMiddleOfT4) {
  const std::vector<Pins> good = recorded_pins("halt", 2 * 12);
  EXPECT_EQ(bus_objection(good), "");
  for (const std::size_t clock : {6, 7}) {
    std::vector<Pins> pins = good;
    pins[clock].bits ^= Pins::kHalt;
    EXPECT_THAT(bus_objection(pins), HasSubstr("HALT changed")) << "clock " << clock;
  }
}

TEST(BusProtocol, LetsBusakRiseOnlyInTheMiddleOfTheLastTstate) {
  const auto lent = [](std::initializer_list<bool> busak) {
    std::vector<Pins> pins;
    for (const bool low : busak)
      pins.push_back({(low ? Pins::kBusak : 0) | (pins.size() % 2 == 0 ? Pins::kCpuClock : 0)});
    std::ranges::copy(every_cycle(), std::back_inserter(pins));
    return bus_objection(pins);
  };
  EXPECT_EQ(lent({true, true, true, false}), "");
  EXPECT_THAT(lent({true, true, true, true}), HasSubstr("BUSAK"));
  EXPECT_THAT(lent({true, false, true, false}), HasSubstr("BUSAK"));
}

TEST(BusProtocol, CatchesAStuckClock) {
  EXPECT_THAT(bus_objection(std::vector<Pins>(100, every_cycle()[0])), HasSubstr("has been held"));
}

}  // namespace
}  // namespace zx::test
