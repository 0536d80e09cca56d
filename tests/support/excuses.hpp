// Lists of RTL lines that a measurement leaves out, each with its reason.
#pragma once

#include <fmt/format.h>

#include <map>
#include <optional>
#include <regex>
#include <string>
#include <utility>
#include <vector>

#include "sim/media/text.hpp"

namespace zx {

// An entry is a line that starts with "rtl/", or a regular expression for such lines after "~ ". The next other line is
// its reason, which several entries may share.
class Excuses {
 public:
  Excuses() = default;
  explicit Excuses(std::string_view text) {
    std::vector<std::string> entries;
    for (const std::string_view line : split(text, "\r\n")) {
      if (line.starts_with('#') || trimmed(line).empty()) continue;
      if (line.starts_with("rtl/") || line.starts_with("~ ")) {
        entries.emplace_back(trimmed(line));
      } else {
        for (const std::string& entry : std::exchange(entries, {})) add(entry, std::string(trimmed(line)));
      }
    }
  }

  std::optional<std::string> reason_for(const std::string& line) const {
    if (lines_.contains(line)) return lines_.at(line);
    for (const auto& [pattern, reason] : patterns_) {
      if (std::regex_search(line, pattern)) return reason;
    }
    return std::nullopt;
  }

 private:
  void add(const std::string& entry, const std::string& reason) {
    if (entry.starts_with('~')) {
      patterns_.emplace_back(std::regex(entry.substr(2)), reason);
    } else {
      lines_[entry] = reason;
    }
  }

  std::map<std::string, std::string> lines_;
  std::vector<std::pair<std::regex, std::string>> patterns_;
};

// Source text as entries quote it: with single spaces, and without a comment.
inline std::string without_comment(std::string_view source) {
  return fmt::format("{}", fmt::join(split(source.substr(0, source.find("//")), kWhiteSpace), " "));
}

}  // namespace zx
