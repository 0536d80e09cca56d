#include "sim/bench/video_decoder.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/bench/recorded_pins.hpp"

namespace zx::test {
namespace {

using testing::HasSubstr;

class VideoTiming : public testing::Test {
 protected:
  std::string objection() const {
    return objection_to([this] {
      constexpr std::size_t kBatch = 2048;
      VideoDecoder decoder(timing_of(k48));
      for (std::size_t first = 0; first < pins_.size(); first += kBatch) {
        decoder.decode({first, std::span(pins_).subspan(first, std::min(kBatch, pins_.size() - first))});
      }
    });
  }

  // The first clock from `from` on in which the pin is asserted and was not before.
  std::size_t rise_of(std::uint64_t pin, std::size_t from) const {
    while (!pins_.at(from).has(pin) || pins_[from - 1].has(pin)) ++from;
    return from;
  }

  static constexpr std::size_t kFrame = 2 * 69888;
  std::vector<Pins> pins_ = recorded_pins("halt", 2 * kFrame + 100);
};

TEST_F(VideoTiming, PassesTheRealThing) { EXPECT_EQ(objection(), ""); }

TEST_F(VideoTiming, CatchesALateInterrupt) {
  pins_[kFrame - 3].bits ^= Pins::kInt;
  EXPECT_EQ(objection(), "video timing at 139773: INT: expected low, seen high");
}

TEST_F(VideoTiming, CatchesAStrayInterrupt) {
  pins_[50'000].bits ^= Pins::kInt;
  EXPECT_EQ(objection(), "video timing at 50000: INT: expected high, seen low");
}

TEST_F(VideoTiming, CatchesAColourInTheBlanking) {
  pins_[rise_of(Pins::kHsync, 50'000)].bits |= 1ULL << 40;
  EXPECT_THAT(objection(), HasSubstr("not black"));
}

TEST_F(VideoTiming, CatchesAShortLine) {
  pins_[rise_of(Pins::kBlank, 50'000) - 1].bits = Pins::kBlank;
  EXPECT_THAT(objection(), HasSubstr("pixels in a line: expected 352, seen 351"));
}

TEST_F(VideoTiming, CatchesALongLine) {
  pins_[rise_of(Pins::kBlank, 50'000)].bits ^= Pins::kBlank;
  EXPECT_THAT(objection(), HasSubstr("over 352 pixels"));
}

TEST_F(VideoTiming, CatchesAMovedLineSync) {
  pins_[rise_of(Pins::kHsync, 50'000)].bits ^= Pins::kHsync;
  EXPECT_THAT(objection(), HasSubstr("clocks in a line: expected 448, seen 449"));
}

TEST_F(VideoTiming, CatchesAMovedFrameSync) {
  pins_[rise_of(Pins::kVsync, kFrame + 50'000)].bits ^= Pins::kVsync;
  EXPECT_THAT(objection(), HasSubstr("clocks in a frame: expected 139776, seen 139777"));
}

TEST_F(VideoTiming, CatchesAMissingPicture) {
  for (Pins& pins : pins_) pins.bits |= Pins::kBlank;
  EXPECT_THAT(objection(), HasSubstr("lines in the picture: expected 296, seen 0"));
}

TEST_F(VideoTiming, CatchesSyncsOfTheWrongLength) {
  pins_[rise_of(Pins::kVsync, kFrame - 1000) + 4 * 448].bits |= Pins::kVsync;
  EXPECT_THAT(objection(), HasSubstr("clocks of frame sync: expected 1792, seen 1793"));
  pins_[rise_of(Pins::kHsync, 50'000) + 32].bits |= Pins::kHsync;
  EXPECT_THAT(objection(), HasSubstr("clocks of line sync: expected 32, seen 33"));
}

TEST_F(VideoTiming, CatchesADeadUla) {
  for (Pins& pins : pins_) pins.bits = (pins.bits & Pins::kInt) | Pins::kBlank;
  EXPECT_THAT(objection(), HasSubstr("no frame sync"));
}

TEST_F(VideoTiming, CatchesAMissingSync) {
  for (Pins& pins : pins_) pins.bits &= ~Pins::kHsync;
  EXPECT_THAT(objection(), HasSubstr("no line sync"));
}

}  // namespace
}  // namespace zx::test
