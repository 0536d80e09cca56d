// Draws faults by seed, and writes RTL that holds them all. The environment's ZX_FAULT turns one on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tests/mutation/tool/sites.hpp"

namespace zx {

struct RtlFile {
  std::string name;  // As in rtl/sources.f.
  std::string text;
};

enum class Fault : std::uint8_t { kInverted, kStuckAt0, kStuckAt1, kDropped };

struct Mutant {
  unsigned number = 0;  // From 1.
  const RtlFile* file = nullptr;
  Site site;
  unsigned occurrence = 1;  // Among the sites of its line that have the same text.
  Fault fault = Fault::kInverted;
  unsigned bit_draw = 0;  // The bit is this modulo the operand's width.

  std::string place() const;        // rtl/FILE:LINE:COLUMN
  std::string source_line() const;  // With single spaces.
  // The bit is known once the fault has been reached.
  std::string description(std::optional<unsigned> bit) const;
};

// Every site is equally likely. An edit changes the draw only for the lines that it touches.
std::vector<Mutant> draw_mutants(const std::vector<RtlFile>& files, std::uint32_t seed, std::size_t count);

// Keeps every line in its place.
std::string plant(const RtlFile& file, const std::vector<Mutant>& mutants);

}  // namespace zx
