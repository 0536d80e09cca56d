#include "sim/check/lockstep.hpp"

#include <gmock/gmock.h>

#include <functional>

#include "sim/check/picture_check.hpp"
#include "sim/check/port_check.hpp"
#include "sim/check/request_check.hpp"
#include "tests/check/random_machine.hpp"

namespace zx::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class RandomStreams : public testing::TestWithParam<MachineConfig> {};

TEST_P(RandomStreams, PassEveryCheckWithIntNmiWaitAndBusrq) {
  for (std::uint32_t seed = 1; seed <= seed_count(4); ++seed) {
    // Every other stream has no BUSRQ, which leaves the moment of an interrupt open.
    RandomMachine random(GetParam(), seed, seed % 2 == 0 ? kEveryLine : kEveryLine & ~kPullBusrq, 20);
    random.machine.attach_checks(random.setup);
    ASSERT_EQ(failure_of([&] { random.run(); }), "") << "seed " << seed;
  }
}

// The picture check loses the frame in which the back door is used.
TEST_P(RandomStreams, PassThePictureCheck) {
  for (std::uint32_t seed = 1; seed <= seed_count(4); ++seed) {
    RandomMachine random(GetParam(), seed, kEveryLine, 6);
    PictureCheck check(random.setup);
    random.machine.bench.attach(check);
    ASSERT_EQ(failure_of([&] { random.run(timing_of(GetParam()).frame_clocks()); }), "") << "seed " << seed;
    EXPECT_GT(check.cells_compared(), 5 * 44 * 296U);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, RandomStreams, testing::Values(k48, k128, k48Late, k128Late),
                         [](const auto& each) { return machine_name(each.param); });

TEST(Lockstep, ComparesEveryStepOfEachKind) {
  RandomMachine random(k128, 99, kEveryLine, 10);
  Lockstep lockstep(random.setup);
  random.machine.bench.attach(lockstep);
  random.run(Clock{1} << 14);
  std::uint64_t compared = 0;
  for (const StepKind kind : {StepKind::kInstruction, StepKind::kHaltedFetch, StepKind::kInterrupt, StepKind::kNmi}) {
    EXPECT_GT(lockstep.compared(kind), 50U);
    compared += lockstep.compared(kind);
  }
  // One step is abandoned at each restart.
  EXPECT_NEAR(compared, std::ranges::count(random.machine.seen.cycles, true, &BusCycle::boundary), 120);
}

TEST(Lockstep, FollowsTheAyFromASnapshot) {
  for (const unsigned tstate : {0, 5, 30000}) {
    TestMachine machine(k128);
    machine.attach_checks(machine.check_setup());
    machine.bench.set_ports({.ula = 0x12, .ay = {9, 0, 20, 0, 3, 1, 7, 0x28, 15, 16, 6, 4, 0, 14}});
    machine.start({.halted = true}, tstate);
    EXPECT_EQ(failure_of([&] { machine.finish_frame(); }), "") << "from T-state " << tstate;
  }
}

TEST(Lockstep, FollowsPokesAtAndBetweenBoundaries) {
  TestMachine machine;
  machine.load(0, "ld hl,0x9000 : inc (hl) : ld a,(hl) : jr $-2");
  machine.attach_checks(machine.check_setup());
  for (Clock clock = 0; clock < 3000; clock += 7) {
    machine.bench.run_until(clock);
    machine.bench.poke(0x9000, clock);
  }
  EXPECT_EQ(failure_of([&] { machine.finish_frame(); }), "");
}

TEST(Lockstep, FollowsAPokeAsAnInterruptBecomesDue) {
  TestMachine machine;
  machine.load(0, "ld sp,0x9000 : im 1 : ds 0x38-$ : ei : halt");
  machine.attach_checks(machine.check_setup());
  for (unsigned frame = 1; frame < 9; ++frame) {
    EXPECT_EQ(failure_of([&] { machine.finish_frame(); }), "");
    machine.bench.poke(0xA000, frame);
  }
}

// Stands between the bench and the checks, and makes the RTL look faulty.
class Saboteur : public Observer {
 public:
  std::function<void(CpuState&)> cpu = [](CpuState&) {};
  std::function<void(BusCycle&)> cycle = [](BusCycle&) {};
  std::function<void(Frame&)> frame = [](Frame&) {};
  std::function<void(std::uint16_t&)> level = [](std::uint16_t&) {};
  std::function<void(CheckSetup&)> setup = [](CheckSetup&) {};

  std::string failure(const std::string& source, const Timeline<ExpansionLines>& lines = {}) {
    TestMachine machine(k128);
    machine.load(0, source + " : jr $");
    machine.bench.play_expansion(lines);
    CheckSetup wanted = machine.check_setup();
    wanted.expansion = lines;
    setup(wanted);
    checks_ = make_checks(wanted);
    machine.bench.attach(*this);
    return failure_of([&] { machine.bench.run_until(machine.bench.timing().clock_at({1, 1000})); });
  }

 private:
  bool wants_boundaries() const override { return true; }
  void on_restart(Clock now, const CpuState& state, const PortState& ports) override {
    for (const auto& check : checks_) check->on_restart(now, state, ports);
  }
  void on_boundaries(std::span<const BoundaryState> states) override {
    std::vector spoilt(states.begin(), states.end());
    for (BoundaryState& state : spoilt) cpu(state.cpu);
    for (const auto& check : checks_) check->on_boundaries(spoilt);
  }
  void on_cycles(std::span<const BusCycle> cycles) override {
    std::vector spoilt(cycles.begin(), cycles.end());
    std::ranges::for_each(spoilt, cycle);
    for (const auto& check : checks_) check->on_cycles(spoilt);
  }
  void on_audio(Clock first, Clock end, std::span<const Change<std::uint16_t>> changes) override {
    std::vector spoilt(changes.begin(), changes.end());
    for (auto& change : spoilt) level(change.value);
    for (const auto& check : checks_) check->on_audio(first, end, spoilt);
  }
  void on_frame(const Frame& whole) override {
    Frame spoilt = whole;
    frame(spoilt);
    for (const auto& check : checks_) check->on_frame(spoilt);
  }

  std::vector<std::unique_ptr<Check>> checks_;
};

TEST(LockstepFailure, ShowsBothRegisterSetsAndTheLastInstructions) {
  Saboteur saboteur;
  EXPECT_EQ(saboteur.failure("ld hl,0x1233 : inc hl"), "");
  saboteur.cpu = [](CpuState& cpu) { cpu.hl += cpu.hl == 0x1234 ? 1 : 0; };
  EXPECT_THAT(saboteur.failure("ld hl,0x1233 : inc hl"),
              AllOf(StartsWith("lockstep: HL expected 0x1234, seen 0x1235\n"),
                    testing::ContainsRegex("libz80ex AF=[^\n]* HL=1234 [^\n]*\n  RTL +AF=[^\n]* HL=1235 "),
                    HasSubstr("\n    0000  ld hl,0x1233\n  > 0003  inc hl (clock 20, PC 0x0003)")));
}

TEST(LockstepFailure, WhatLibz80exLacksIsStillChecked) {
  struct Case {
    const char* source;
    void (*spoil)(CpuState&);
    const char* difference;
  };
  for (const Case& each : {Case{"ld a,(0x1234)", [](CpuState& cpu) { --cpu.memptr; }, "MEMPTR expected 0x1235"},
                           {"xor a", [](CpuState& cpu) { cpu.q = 0; }, "Q expected 0x44"},
                           {"xor a : scf", [](CpuState& cpu) { cpu.af |= 0x20; }, "AF expected 0x0045"},
                           {"bit 0,(hl)", [](CpuState& cpu) { cpu.af ^= 0x08; }, "AF expected"},
                           {"ei", [](CpuState& cpu) { cpu.after_ei = false; }, "after-EI expected 1"},
                           {"halt", [](CpuState& cpu) { cpu.halted = false; }, "halted expected 1"}}) {
    Saboteur saboteur;
    const std::size_t end = assembled(0, each.source)[0].bytes.size();
    saboteur.cpu = [&](CpuState& cpu) {
      if (cpu.pc == end) each.spoil(cpu);
    };
    EXPECT_THAT(saboteur.failure(each.source), StartsWith(std::string("lockstep: ") + each.difference));
  }
}

TEST(LockstepFailure, AWrongBusCycleIsFound) {
  struct Case {
    CycleKind kind;
    void (*spoil)(BusCycle&);
    const char* difference;
  };
  for (const Case& each :
       {Case{CycleKind::kWrite, [](BusCycle& cycle) { cycle.data ^= 1; }, "seen memory write of 0x13 at 0x8FFF"},
        {CycleKind::kRead, [](BusCycle& cycle) { cycle.address ^= 0x8000; }, "seen memory read of 0x00 at 0x8001"},
        {CycleKind::kIdle, [](BusCycle& cycle) { cycle.address = 9; }, "address expected 0x0002, seen 0x0009"},
        {CycleKind::kFetch, [](BusCycle& cycle) { ++cycle.refresh_address; }, "refresh address expected 0x0000"},
        {CycleKind::kFetch, [](BusCycle& cycle) { cycle.halted = true; }, "the HALT pin is low outside HALT"}}) {
    Saboteur saboteur;
    saboteur.cycle = [&](BusCycle& cycle) {
      if (cycle.kind == each.kind) each.spoil(cycle);
    };
    EXPECT_THAT(saboteur.failure("ld sp,0x9000 : ld bc,0x1234 : push bc"), HasSubstr(each.difference));
  }
}

TEST(LockstepFailure, ALineThatIsIgnoredOrImaginedIsFound) {
  struct Case {
    ExpansionLines line;
    const char* ignored;
    const char* imagined;
  };
  for (const Case& each : {Case{kPullInt, "ignores INT", "acknowledges an interrupt"},
                           {kPullNmi, "ignores a pending NMI", "answers an NMI"},
                           {kPullWait, "goes on while WAIT is low", "waits while WAIT is high"},
                           {kPullBusrq, "starts while BUSRQ is low", "comes while BUSRQ is high"}}) {
    const std::string source = "ld sp,0x9000 : im 1 : ds 8 : ei : ds 100";
    const Timeline<ExpansionLines> pulse{{200, each.line}, {230, 0}};
    Saboteur saboteur;
    EXPECT_EQ(saboteur.failure(source, pulse), "");
    saboteur.setup = [&](CheckSetup& setup) { setup.expansion = pulse; };
    EXPECT_THAT(saboteur.failure(source), HasSubstr(each.ignored));
    saboteur.setup = [](CheckSetup& setup) { setup.expansion = {}; };
    EXPECT_THAT(saboteur.failure(source, pulse), HasSubstr(each.imagined));
  }
}

// BUSRQ is low only as the fetch's last T-state opens. `after` has R for a released T-state and I for an internal one.
std::string objection_to_lending(std::string_view after) {
  std::vector<BusCycle> cycles{{.start = 100, .tstates = 4, .kind = CycleKind::kFetch}};
  for (const char letter : after) {
    cycles.push_back(
        {.start = cycles.back().end(), .tstates = 1, .kind = letter == 'R' ? CycleKind::kReleased : CycleKind::kIdle});
  }
  cycles.push_back({.start = cycles.back().end(), .tstates = 4, .kind = CycleKind::kFetch});
  RequestCheck check({.expansion = {{104, kPullBusrq}, {106, 0}}});
  return failure_of([&] { check.on_cycles(cycles); });
}

TEST(LockstepFailure, TheBusIsLentOnlyBetweenMachineCycles) {
  EXPECT_EQ(objection_to_lending("II"), "") << "INC HL is one cycle of 6";
  EXPECT_THAT(objection_to_lending("RII"), HasSubstr("wrongly given to BUSRQ after 0"));
  EXPECT_EQ(objection_to_lending("RIIIIIII"), "") << "ADD HL is 4, 4 and 3";
  EXPECT_THAT(objection_to_lending("IIIIIII"), HasSubstr("not given to BUSRQ after 0"));
}

TEST(PortFailure, AWrongKeyOrJoystickBitIsFound) {
  Saboteur saboteur;
  saboteur.setup = [](CheckSetup& setup) {
    setup.keys = {{0, 1}};
    setup.joystick = {{0, 0x10}};
  };
  EXPECT_THAT(saboteur.failure("xor a : in a,(0xFE)"),
              StartsWith("ports: port 0x00FE: expected 0xBE from the ULA, seen 0xBF"));
  EXPECT_THAT(saboteur.failure("xor a : in a,(0x1F)"), HasSubstr("expected 0x10 from the joystick, seen 0x00"));
}

TEST(PortFailure, AFloatingBusThatIsOneTstateOffIsFound) {
  TestMachine machine(k48Late);
  CheckSetup setup = machine.check_setup();
  setup.machine = k48;
  machine.attach_checks(setup);
  EXPECT_THAT(failure_of([&] { machine.in(0x80FF, 14338 - 11); }),
              HasSubstr("expected 0x00 from the floating bus, seen 0xFF"));
}

TEST(PortFailure, AWrongMicPinIsFound) {
  PortCheck check(CheckSetup{});
  const Pins pins{Pins::kMic};
  const BusCycle cycle{.start = 10, .tstates = 1};
  check.on_pins(10, {&pins, 1});
  EXPECT_THAT(failure_of([&] { check.on_cycles({&cycle, 1}); }), StartsWith("ports: the MIC pin"));
}

TEST(PictureFailure, OneWrongPixelIsFound) {
  for (const auto& [x, y] : {std::pair{0, 0}, {100, 100}, {351, 295}}) {
    Saboteur saboteur;
    saboteur.frame = [at = y * Frame::kWidth + x](Frame& frame) { frame.colours[at] = 4; };
    EXPECT_THAT(saboteur.failure("nop"),
                StartsWith(fmt::format("picture: pixel ({}, {}): colour expected 0, seen 4", x, y)));
  }
}

TEST(SoundFailure, AWrongLevelIsFound) {
  for (const char* source : {"ld a,0x10 : out (0xFE),a", "ld bc,0xFFFD : ld a,8 : out (c),a : ld b,0xBF : out (c),a"}) {
    Saboteur saboteur;
    EXPECT_EQ(saboteur.failure(source), "");
    saboteur.level = [](std::uint16_t& level) { level += level == 0 ? 0 : 4; };
    EXPECT_THAT(saboteur.failure(source), StartsWith("sound: level expected"));
  }
}

}  // namespace
}  // namespace zx::test
