#include "tests/mutation/tool/mutants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>
#include <tuple>

#include "tests/support/excuses.hpp"

namespace zx {
namespace {

std::size_t line_start(const std::string& text, std::size_t offset) { return text.rfind('\n', offset) + 1; }

std::string text_of(const Mutant& mutant) {
  return without_comment(
      std::string_view(mutant.file->text).substr(mutant.site.begin, mutant.site.end - mutant.site.begin));
}

// What goes before and after the site.
std::pair<std::string, std::string> wrapping(const Mutant& mutant) {
  const std::string active = fmt::format("$c1(\"(kActiveFault == {})\")", mutant.number);
  if (mutant.fault == Fault::kDropped) return {fmt::format("begin if (!{}) ", active), " end"};
  const std::string width = fmt::format("($bits({}))", text_of(mutant));
  const std::string mask =
      fmt::format("({0} ? {1}'(1) << $c32(\"announce_fault_bit({3}, \", {2} % {1}, \")\") : {1}'(0))", active, width,
                  mutant.bit_draw, mutant.number);
  const char* operation = mutant.fault == Fault::kInverted ? "^" : mutant.fault == Fault::kStuckAt1 ? "|" : "& ~";
  return {"((", fmt::format(") {} {})", operation, mask)};
}

}  // namespace

std::string Mutant::place() const {
  const auto line = std::count(file->text.begin(), file->text.begin() + site.begin, '\n') + 1;
  return fmt::format("rtl/{}:{}:{}", file->name, line, site.begin - line_start(file->text, site.begin) + 1);
}

std::string Mutant::source_line() const {
  const std::size_t start = line_start(file->text, site.begin);
  const std::string_view line = std::string_view(file->text).substr(start, file->text.find('\n', start) - start);
  return without_comment(line);
}

std::string Mutant::description(std::optional<unsigned> bit) const {
  if (fault == Fault::kDropped) return "write dropped";
  const char* what = fault == Fault::kInverted ? "inverted" : fault == Fault::kStuckAt0 ? "stuck at 0" : "stuck at 1";
  return fmt::format("{} of {}{} {}", bit ? fmt::format("bit {}", *bit) : "a bit", text_of(*this),
                     occurrence > 1 ? fmt::format(" #{}", occurrence) : "", what);
}

std::vector<Mutant> draw_mutants(const std::vector<RtlFile>& files, std::uint32_t seed, std::size_t count) {
  std::multimap<std::uint32_t, Mutant> ranked;
  for (const RtlFile& file : files) {
    std::map<std::string, unsigned> earlier_sites;
    std::map<std::pair<std::size_t, std::string>, unsigned> occurrences;
    for (const Site& site : find_sites(file.text)) {
      Mutant mutant{.file = &file, .site = site};
      mutant.occurrence = ++occurrences[{line_start(file.text, site.begin), text_of(mutant)}];
      const std::string line = mutant.source_line();
      const std::string identity = fmt::format("{} {} {} {}", seed, file.name, line, earlier_sites[line]++);
      std::seed_seq sequence(identity.begin(), identity.end());
      std::mt19937 random(sequence);
      const std::uint32_t rank = random();
      mutant.bit_draw = random() >> 8;
      // A constant's bit stuck at its own value would be no fault.
      if (site.kind == Site::Kind::kSignal) mutant.fault = static_cast<Fault>(random() % 3);
      if (site.kind == Site::Kind::kRegisterWrite) mutant.fault = Fault::kDropped;
      ranked.emplace(rank, mutant);
    }
  }
  std::vector<Mutant> mutants;
  for (auto& [rank, mutant] : ranked) {
    if (mutants.size() == count) break;
    mutant.number = mutants.size() + 1;
    mutants.push_back(mutant);
  }
  return mutants;
}

std::string plant(const RtlFile& file, const std::vector<Mutant>& mutants) {
  // Operands lie inside register writes but never share an end with one, so insertions cannot clash.
  std::multimap<std::size_t, std::string> insertions;
  for (const Mutant& mutant : mutants) {
    if (mutant.file != &file) continue;
    auto [before, after] = wrapping(mutant);
    insertions.emplace(mutant.site.begin, std::move(before));
    insertions.emplace(mutant.site.end, std::move(after));
  }
  std::string planted;
  std::size_t copied = 0;
  for (const auto& [offset, text] : insertions) {
    planted += file.text.substr(copied, offset - copied) + text;
    copied = offset;
  }
  return planted + file.text.substr(copied);
}

}  // namespace zx
