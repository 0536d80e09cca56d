// What the zxasm program does with its command line.
#include <cstdio>

#include "z80asm/assembly.hpp"
#include "z80asm/command_line.hpp"
#include "z80asm/debug_data.hpp"
#include "z80asm/formats.hpp"
#include "z80asm/reports.hpp"

namespace zxasm {
namespace {

enum class ProgramFormat : uint8_t { kBinary, kRom, kTape, kSnapshot };

ProgramFormat format_of(const std::string& path) {
  const std::string name = base_name(path);
  const std::string extension = upper_case(name.substr(file_stem(name).size()));
  if (extension == ".ROM") return ProgramFormat::kRom;
  if (extension == ".TAP") return ProgramFormat::kTape;
  if (extension == ".SNA") return ProgramFormat::kSnapshot;
  if (extension.empty() || extension == ".BIN" || extension == ".SCR") return ProgramFormat::kBinary;
  throw UsageError(fmt::format("-o {}: the name must end in .bin, .rom, .tap or .sna; --raw= takes any name", path));
}

Bytes snapshot_of(Assembly& as, const std::vector<Segment>& segments) {
  std::optional<Device> made;
  Device& device =
      as.out.device() != nullptr ? *as.out.device() : made.emplace(as.out.uses_128k(), Device::kDefaultRamTop);
  for (const Segment& segment : segments) {
    if (segment.address < kPageSize) {
      throw FileError(
          fmt::format("there are bytes at {:#06x}, which a snapshot does not hold; is ORG missing?", segment.address));
    }
    if (!made) continue;
    for (int address = segment.address; const uint8_t byte : segment.bytes) {
      (segment.page == kNoPage ? device.at(address) : device.memory[segment.page * kPageSize + address % kPageSize]) =
          byte;
      ++address;
    }
  }
  return checked_snapshot(as, device, as.entry());
}

Bytes program_file(Assembly& as, const std::string& path) {
  const std::vector<Segment> segments = as.out.segments();
  const ProgramFormat format = format_of(path);
  try {
    if (std::ranges::any_of(as.out.blocks(), [](const Block& block) { return block.address >= kAddressSpace; })) {
      throw FileError("there are bytes past 0xFFFF; use --raw=");
    }
    if (format == ProgramFormat::kBinary) return flat_image(segments).bytes;
    if (segments.empty()) throw FileError("the source emits no bytes");
    if (format == ProgramFormat::kTape)
      return self_starting_tape(segments, as.entry(), as.out.top_page(), file_stem(path));
    if (format == ProgramFormat::kSnapshot) return snapshot_of(as, segments);
    Bytes rom = rom_image(segments);
    const auto is_second_rom = [](const Block& block) {
      return block.address >= kPageSize && block.run_address < kPageSize;
    };
    if (rom.size() > kPageSize && std::ranges::none_of(as.out.blocks(), is_second_rom)) {
      as.warn("rom32", nullptr, "'{}' is 32K, as there are bytes past 0x3FFF", path);
    }
    return rom;
  } catch (const FileError& problem) {
    throw FileError(fmt::format("cannot make '{}': {}", path, problem.what()));
  }
}

std::string listing_of(const Assembly& as, const CommandLine& command) {
  return as.state.listing.text() + (command.list_symbols ? symbol_listing(as) : "");
}

OutputFiles gather_outputs(Assembly& as, const CommandLine& command) {
  Outputs& outputs = as.state.outputs;
  OutputFiles files = std::move(outputs.files);
  std::set<std::string> from_flags;
  const auto add = [&](const std::string& path, const auto& make) {
    if (path.empty()) return;
    const auto content = make();
    const std::string name = normal_path(path);
    if (!from_flags.insert(name).second) throw FileError(fmt::format("two outputs are both named '{}'", path));
    files[name].assign(content.begin(), content.end());
  };
  for (const std::string& path : command.program_paths) add(path, [&] { return program_file(as, path); });
  add(command.raw_path, [&] { return as.out.stream(); });
  add(command.hex_path, [&] { return emitted_as_hex(as, 0, as.state.entry); });
  std::vector<std::string> targets = command.program_paths;  // Make and Ninja go by the first
  for (const auto& file : files) {
    if (command.program_paths.empty()) targets.push_back(file.first);
  }
  add(command.symbols_path, [&] { return symbol_file(as); });
  const bool exports_unnamed = command.exports_path.empty() && !outputs.export_source.empty();
  add(exports_unnamed ? with_extension(base_name(outputs.export_source), "exp") : command.exports_path,
      [&] { return outputs.exports; });
  add(command.listing_path, [&] { return listing_of(as, command); });
  add(command.debug_data_path, [&] { return debug_data_text(as); });
  add(command.size_report_path, [&] { return size_report(as); });
  add(command.dependencies_path,
      [&] { return make_rule(as, targets.empty() ? std::vector{command.dependencies_path} : targets); });
  add(outputs.unreal_labels_path, [&] { return unreal_labels(as); });
  add(outputs.cspect_map_path, [&] { return cspect_map(as); });
  add(outputs.breakpoints_path, [&] { return breakpoint_file(as); });
  return files;
}

void refuse_to_overwrite_sources(const Assembly& as, const OutputFiles& files) {
  for (const auto& file : files) {
    if (!is_regular_file(file.first)) continue;
    for (const InputFile& input : as.files.all()) {
      if (!input.is_source || !input.on_disk || !is_same_file(input.path, file.first)) continue;
      // A source may read back the symbols that the run before it wrote, so only the main sources are spared those.
      const bool is_main =
          std::ranges::any_of(as.settings.sources, [&](const SourceText& s) { return s.name == input.path; });
      const bool is_symbols = input.content.find(": EQU 0x") != std::string::npos || input.content.empty();
      if (is_main || !is_symbols) {
        throw FileError(fmt::format("'{}' is a source of this run, so it is not overwritten", file.first));
      }
    }
  }
}

}  // namespace

int run_command(const CommandLine& command) {
  if (!command.reply.empty()) return std::fputs(command.reply.c_str(), stdout) < 0 || std::fflush(stdout) != 0 ? 1 : 0;
  for (const std::string& path : command.program_paths) format_of(path);
  Settings settings = command.settings;
  for (SourceText& source : settings.sources) {
    if (source.text) source.text = read_standard_input();
  }

  Assembly as(std::move(settings));
  try {
    if (as.run()) {
      const OutputFiles files = gather_outputs(as, command);
      refuse_to_overwrite_sources(as, files);
      if (as.diagnostics.errors() == 0) write_files(files);
    }
  } catch (const FileError& problem) {
    as.diagnostics.error(nullptr, problem.what());
  }
  const std::string report = (command.list_to_stderr ? listing_of(as, command) : "") +
                             (command.least_shown ? as.diagnostics.text(*command.least_shown) : "");
  std::fflush(stdout);
  std::fwrite(report.data(), 1, report.size(), stderr);
  return as.diagnostics.errors() == 0 ? 0 : 1;
}

}  // namespace zxasm
