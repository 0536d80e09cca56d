#include "sim/bench/video_decoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/model/errors.hpp"

namespace zx {
namespace {

constexpr std::uint64_t kSyncPins = Pins::kBlank | Pins::kHsync | Pins::kVsync;
constexpr std::uint64_t kColourPins = 0xFULL << 40;
constexpr Clock kHsyncClocks = 32, kHsyncToPictureClocks = 80, kVsyncLines = 4;

[[noreturn]] void fail_video(const PinBatch& batch, std::size_t index, const std::string& detail) {
  throw CheckFailure("video timing", batch.first + index, batch.pc_at(index), detail);
}

void expect_count(const PinBatch& batch, std::size_t index, const char* what, Clock expected, Clock seen) {
  if (seen != expected) fail_video(batch, index, fmt::format("{}: expected {}, seen {}", what, expected, seen));
}

}  // namespace

bool VideoDecoder::decode(const PinBatch& batch) {
  check_interrupt(batch);
  bool completed = false;
  for (std::size_t index = 0; index < batch.pins.size();) {
    const std::size_t edge = find_change(batch.pins, index, kSyncPins, levels_);
    if ((levels_ & Pins::kBlank) == 0) {
      take_pixels(batch, index, edge);
    } else if (const std::size_t lit = find_change(batch.pins.first(edge), index, kColourPins, 0); lit < edge) {
      fail_video(batch, lit, "the colour is not black while the picture is blanked");
    }
    if (edge < batch.pins.size()) completed |= take_edge(batch, edge);
    index = edge;
  }
  // The other checks wait for an edge, so a dead ULA would pass them.
  clocks_without_vsync_ += batch.pins.size();
  if (clocks_without_vsync_ > 2 * timing_.frame_clocks()) fail_video(batch, 0, "two frames went by with no frame sync");
  return completed;
}

void VideoDecoder::lose_lock() {
  levels_ = kSyncPins;  // Syncs keep their old levels for a while, and those must not count as edges.
  x_ = y_ = 0;
  clocks_without_vsync_ = 0;
  counts_lines_ = false;
  last_hsync_ = last_vsync_ = std::nullopt;
}

void VideoDecoder::check_interrupt(const PinBatch& batch) const {
  // A batch is shorter than a frame, so one that starts and ends high in the same frame stays high.
  const bool quiet = !timing_.int_pin_low(batch.first) && !timing_.int_pin_low(batch.end()) &&
                     timing_.moment_at(batch.first).frame == timing_.moment_at(batch.end()).frame;
  for (std::size_t index = quiet ? find_change(batch.pins, 0, Pins::kInt, 0) : 0; index < batch.pins.size(); ++index) {
    const bool low = timing_.int_pin_low(batch.first + index);
    if (batch.pins[index].has(Pins::kInt) != low) {
      fail_video(batch, index, low ? "INT: expected low, seen high" : "INT: expected high, seen low");
    }
  }
}

void VideoDecoder::take_pixels(const PinBatch& batch, std::size_t from, std::size_t end) {
  if (y_ >= Frame::kHeight) fail_video(batch, from, fmt::format("the picture has over {} lines", Frame::kHeight));
  if (x_ + (end - from) > Frame::kWidth) {
    fail_video(batch, from + Frame::kWidth - x_, fmt::format("a line has over {} pixels", Frame::kWidth));
  }
  std::ranges::transform(batch.pins.subspan(from, end - from), &drawing_.colours[y_ * Frame::kWidth] + x_,
                         [](Pins pins) { return pins.colour(); });
  x_ += end - from;
}

bool VideoDecoder::take_edge(const PinBatch& batch, std::size_t index) {
  const Clock clock = batch.first + index;
  const Pins rising{batch.pins[index].bits & ~levels_};
  const Pins falling{levels_ & ~batch.pins[index].bits};
  levels_ = batch.pins[index].bits & kSyncPins;

  if (last_hsync_ && falling.has(Pins::kHsync))
    expect_count(batch, index, "clocks of line sync", kHsyncClocks, clock - *last_hsync_);
  if (last_hsync_ && falling.has(Pins::kBlank))
    expect_count(batch, index, "clocks from line sync to the picture", kHsyncToPictureClocks, clock - *last_hsync_);
  if (last_vsync_ && falling.has(Pins::kVsync))
    expect_count(batch, index, "clocks of frame sync", kVsyncLines * 2 * timing_.line_tstates, clock - *last_vsync_);

  if (rising.has(Pins::kHsync)) {
    if (last_hsync_) expect_count(batch, index, "clocks in a line", 2 * timing_.line_tstates, clock - *last_hsync_);
    last_hsync_ = clock;
  }
  if (rising.has(Pins::kVsync)) {
    if (counts_lines_) expect_count(batch, index, "lines in the picture", Frame::kHeight, y_);
    if (counts_lines_ && !last_hsync_) fail_video(batch, index, "a whole picture went by with no line sync");
    if (last_vsync_) expect_count(batch, index, "clocks in a frame", timing_.frame_clocks(), clock - *last_vsync_);
    // After a jump of the beam, the first sync may be joined halfway.
    if (counts_lines_) last_vsync_ = clock;
    counts_lines_ = true;
    clocks_without_vsync_ = 0;
    y_ = 0;
  }
  if (!rising.has(Pins::kBlank)) return false;

  expect_count(batch, index, "pixels in a line", Frame::kWidth, std::exchange(x_, 0));
  if (++y_ != Frame::kHeight) return false;
  drawing_.number = timing_.moment_at(clock).frame;
  std::swap(drawing_, whole_);
  has_frame_ = true;
  return true;
}

}  // namespace zx
