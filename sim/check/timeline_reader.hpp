#pragma once

#include <utility>

#include "sim/model/stimulus.hpp"

namespace zx {

// Looks up a timeline at clocks that mostly move forward in small steps.
template <typename Value>
class TimelineReader {
 public:
  explicit TimelineReader(Timeline<Value> timeline) : timeline_(std::move(timeline)) {}

  Value at(Clock clock) {
    if (clock < since_ || clock >= until_) seek(clock);
    return value_;
  }
  // Whether the value is zero in every clock from `first` up to `end`.
  bool is_clear(Clock first, Clock end) { return at(first) == Value{} && end <= until_; }

 private:
  void seek(Clock clock) {
    while (next_ < timeline_.size() && timeline_[next_].clock <= clock) ++next_;
    while (next_ > 0 && timeline_[next_ - 1].clock > clock) --next_;
    value_ = next_ == 0 ? Value{} : timeline_[next_ - 1].value;
    since_ = next_ == 0 ? 0 : timeline_[next_ - 1].clock;
    until_ = next_ == timeline_.size() ? ~Clock{0} : timeline_[next_].clock;
  }

  Timeline<Value> timeline_;
  std::size_t next_ = 0;
  Value value_{};
  Clock since_ = 0, until_ = 0;
};

}  // namespace zx
