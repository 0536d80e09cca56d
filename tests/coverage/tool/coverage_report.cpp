#include "tests/coverage/tool/coverage_report.hpp"

#include <fmt/format.h>

#include <cstring>
#include <set>
#include <vector>

#include "sim/media/text.hpp"
#include "tests/support/excuses.hpp"

namespace zx {
namespace {

// A key is a list of \1 NAME \2 VALUE.
std::string field_of(std::string_view key, std::string_view name) {
  for (const std::string_view entry : split(key, "\1")) {
    if (entry.substr(0, entry.find('\2')) == name) return std::string(entry.substr(name.size() + 1));
  }
  return "";
}

// Verilator spells the brackets of a generate loop's scope as __BRA__ and __KET__.
std::string with_brackets(std::string scope) {
  for (const auto& [spelling, bracket] : {std::pair{"__BRA__", "["}, {"__KET__", "]"}}) {
    for (std::size_t at = 0; (at = scope.find(spelling, at)) != std::string::npos;) {
      scope.replace(at, std::strlen(spelling), bracket);
    }
  }
  return scope;
}

struct Group {
  unsigned points = 0, covered = 0, excused = 0;
  std::set<std::string> holes;
};

}  // namespace

void CoverageReport::add(std::string_view coverage_file) {
  for (const std::string_view line : split(coverage_file, "\n")) {
    if (!line.starts_with("C '")) continue;
    const std::size_t key_end = line.rfind('\'');
    counts_[std::string(line.substr(3, key_end - 3))] += std::stoull(std::string(line.substr(key_end + 1)));
  }
}

bool CoverageReport::print(const LineReader& read_line, std::string_view excuses, std::ostream& out) const {
  const Excuses reasons(excuses);
  std::map<std::string, Group> groups;
  for (const auto& [key, count] : counts_) {
    const std::string page = field_of(key, "page"), path = field_of(key, "f");
    const std::size_t rtl = path.rfind("rtl/");
    const bool functional = page.starts_with("v_user"), toggle = page.starts_with("v_toggle");
    if (!functional && (rtl == std::string::npos || path.substr(rtl).starts_with("rtl/sim/"))) continue;

    constexpr std::string_view kInstance = "u_coverage.";
    const std::string scope = field_of(key, "h");
    const std::string point = functional ? with_brackets(scope.substr(scope.find(kInstance) + kInstance.size())) : "";
    Group& group = groups[functional ? "functional: " + point.substr(0, point.find('[')) : toggle ? "toggle" : "line"];
    ++group.points;
    if (count != 0) {
      ++group.covered;
    } else if (functional) {
      group.holes.insert(point);
    } else if (toggle) {
      const std::string signal = field_of(key, "o");
      group.holes.insert(fmt::format("{}: {}", path.substr(rtl), signal.substr(0, signal.find('['))));
    } else {
      const unsigned line = std::stoul(field_of(key, "l"));
      const std::string name =
          fmt::format("{}: {} in: {}", path.substr(rtl), field_of(key, "o"), without_comment(read_line(path, line)));
      if (reasons.reason_for(name)) {
        ++group.excused;
      } else {
        group.holes.insert(fmt::format("line {} of {}", line, name));
      }
    }
  }

  bool complete = groups.contains("line");
  for (const auto& [name, group] : groups) {
    for (const std::string& hole : group.holes) {
      out << (name == "toggle" ? "Has a bit that never toggles: " : "NOT COVERED: ") << hole << '\n';
    }
    complete = complete && (name == "toggle" || group.holes.empty());
  }
  for (const auto& [name, group] : groups) {
    out << fmt::format("{:32} {:5} of {:5} {:6.1f}%{}\n", name, group.covered, group.points,
                       100.0 * group.covered / group.points,
                       group.excused == 0 ? "" : fmt::format(", and {} excused", group.excused));
  }
  return complete;
}

}  // namespace zx
