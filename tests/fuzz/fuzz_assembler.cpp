// libFuzzer's entry point: any text must assemble or be refused, and every output must be made or refused.
#include "z80asm/assembly.hpp"
#include "z80asm/debug_data.hpp"
#include "z80asm/disassemble.hpp"
#include "z80asm/formats.hpp"
#include "z80asm/reports.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace zxasm;
  disassemble({data, size}, 0);

  Settings settings;
  settings.sources.push_back({"fuzz.asm", std::string(data, data + size)});
  settings.file_access = FileAccess::kNone;
  settings.max_steps = 30'000;  // so that a runaway source costs milliseconds, and a missed one stands out
  settings.pasmo = settings.auto_locals = settings.syntax.whole_words = size % 4 == 1;
  settings.want_listing = settings.want_debug_data = settings.want_spans = size % 3 == 1;
  settings.allow_truncation = settings.long_pointer = size % 5 == 1;
  Assembly as(std::move(settings));
  const bool assembled = as.run();
  as.diagnostics.text();
  if (!assembled) return 0;

  for (const auto report : {symbol_file, symbol_listing, unreal_labels, breakpoint_file, size_report, debug_data_text})
    report(as);
  cspect_map(as);
  try {
    const std::vector<Segment> segments = as.out.segments();
    size % 2 == 0 ? rom_image(segments) : self_starting_tape(segments, as.entry(), as.out.top_page(), "fuzz");
  } catch (const FileError&) {
    // A refusal is a right answer.
  }
  return 0;
}
