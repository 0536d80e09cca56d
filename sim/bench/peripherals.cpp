#include "sim/bench/peripherals.hpp"

#include "sim/model/errors.hpp"

namespace zx {

void BusMonitor::write(const PinBatch& batch) {
  try {
    decoder_.decode(batch, completed_);
  } catch (const CheckFailure&) {
    publish();  // A check may object to an earlier cycle, and the earliest failure is the one to report.
    throw;
  }
  publish();
}

void BusMonitor::reach_boundary() {
  decoder_.reach_boundary(completed_);
  publish();
}

void BusMonitor::publish() {
  if (completed_.empty()) return;
  // Emptied first, so that a subscriber that throws is not shown the same cycles again.
  published_.swap(completed_);
  completed_.clear();
  cycles.write(published_);
}

void Television::write(const PinBatch& batch) {
  if (decoder_.decode(batch)) frames.write(*decoder_.last_frame());
}

void Speaker::write(const PinBatch& batch) {
  constexpr std::uint64_t kAudioPins = 0xFFFFULL << 48;
  heard_.first = batch.first;
  heard_.end = batch.end();
  heard_.changes.clear();
  for (std::size_t index = 0; (index = find_change(batch.pins, index, kAudioPins, last_.bits)) < batch.pins.size();) {
    last_ = batch.pins[index];
    heard_.changes.push_back({batch.first + index, last_.audio()});
  }
  sound.write(heard_);
}

}  // namespace zx
