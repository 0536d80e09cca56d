#include "sim/load/program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/load/basic_rom.hpp"
#include "sim/media/rom.hpp"
#include "sim/media/tape.hpp"
#include "sim/media/text.hpp"
#include "sim/model/errors.hpp"

namespace zx {
namespace {

void warn_about(Program& program, const std::string& text) {
  program.warnings += fmt::format("{}: warning: {}\n", program.path, text);
}

// `needs_128k` is the reason, if the file cannot run on a 48K.
void choose_model(Program& program, const ProgramOptions& options, const char* needs_128k) {
  if (needs_128k != nullptr && options.model == Model::k48) {
    throw InputError(fmt::format("{}: {}, so it cannot run on the 48K", program.path, needs_128k));
  }
  program.machine.model = options.model.value_or(needs_128k != nullptr ? Model::k128 : Model::k48);
}

// A 32K ROM picks the 128K, where nothing else decides; a 48K takes its second half, which is 48K BASIC.
void fit_system_rom(Program& program, const ProgramOptions& options) {
  if (options.rom.empty() && !file_exists(default_rom_path())) {
    throw InputError(fmt::format("{}: needs a system ROM, and {} is missing: install opense-basic, or give --rom",
                                 program.path, default_rom_path()));
  }
  program.rom = read_rom(options.rom.empty() ? default_rom_path() : options.rom);
  if (program.rom.size() == kPageSize) return;
  if (!options.model && program.kind != ProgramKind::kSnapshot) program.machine.model = Model::k128;
  if (program.machine.model == Model::k48) program.rom.erase(program.rom.begin(), program.rom.begin() + kPageSize);
}

void open_as_rom(Program& program, const ProgramOptions& options, Bytes rom) {
  program.kind = ProgramKind::kRom;
  program.rom = std::move(rom);
  if (!options.rom.empty()) warn_about(program, "it is a ROM itself, so " + options.rom + " is not used");
}

void open_rom(Program& program, const ProgramOptions& options) {
  open_as_rom(program, options, read_rom(program.path));
  choose_model(program, options, program.rom.size() > kPageSize ? "it is a 32K ROM" : nullptr);
}

void open_tape(Program& program, const ProgramOptions& options) {
  program.kind = ProgramKind::kTape;
  program.tape = read_file(program.path);
  const Tape tape(program.path, program.tape);
  program.machine.model = options.model.value_or(tape.needs_128k() ? Model::k128 : Model::k48);
  fit_system_rom(program, options);
  if (!basic::is_basic(std::span(program.rom).last(kPageSize))) {
    warn_about(program,
               options.rom + " is not a BASIC that can be told to load; the tape plays when it is listened to");
  }
}

void open_snapshot(Program& program, const ProgramOptions& options) {
  program.kind = ProgramKind::kSnapshot;
  Snapshot& snapshot = program.snapshot = read_snapshot(program.path);
  program.machine = snapshot.machine;
  choose_model(program, options, snapshot.machine.model == Model::k128 ? "it is a 128K snapshot" : nullptr);
  if (program.machine.model != snapshot.machine.model) snapshot.ports.paging = 0x30;  // 48K BASIC, and locked.
  if (!snapshot.stands_in_for.empty()) {
    warn_about(program, "it names a " + snapshot.stands_in_for + "; it runs with the 128K's timing");
  }
  if (!snapshot.rom.empty() && options.rom.empty()) {
    program.rom = snapshot.rom;
    return;
  }
  fit_system_rom(program, options);
  if (options.rom.empty() && snapshot.cpu.pc < kPageSize) {
    warn_about(program, "it stopped inside a ROM; if that was not OpenSE BASIC, give --rom");
  }
}

void open_source(Program& program, const ProgramOptions& options) {
  if (read_text(program.path).empty()) throw InputError(program.path + ": the file is empty");
  zxasm::Options assembly{.defines = options.defines, .include_folders = options.include_folders, .status_if_stuck = 2};
  if (file_exists(ZX_GENERATED_DIR)) assembly.include_folders.emplace_back(ZX_GENERATED_DIR);
  const zxasm::Program& source = program.source.emplace(zxasm::assemble_file(program.path, assembly));
  if (!source.ok) throw InputError(std::string(trimmed(source.diagnostics)));
  program.warnings += source.diagnostics;
  for (const zxasm::Symbol& symbol : source.symbols) program.symbols.add(symbol.name, {symbol.value, symbol.is_label});

  Bytes rom(kPageSize, 0xFF);
  bool has_bytes = false, starts_at_zero = false, in_rom = false, in_other_banks = false;
  for (const zxasm::Segment& segment : source.segments) {
    if (segment.bytes.empty()) continue;
    has_bytes = true;
    starts_at_zero |= segment.address == 0;
    if (segment.address >= kPageSize) {
      in_other_banks |= source.is_128k && segment.page != static_cast<int>(bank_at(segment.address, 0));
      continue;
    }
    in_rom = true;
    std::copy_n(segment.bytes.begin(), std::min<std::size_t>(segment.bytes.size(), kPageSize - segment.address),
                &rom[segment.address]);
  }
  if (!has_bytes) throw InputError(program.path + ": the source gives no bytes");
  if (in_rom && !starts_at_zero) {
    throw InputError(program.path + ": it has bytes below 0x4000 but none at 0, so it is neither a ROM nor for RAM");
  }
  choose_model(program, options, in_other_banks ? "it fills the 128K's banks" : nullptr);
  if (source.is_128k && !options.model) program.machine.model = Model::k128;
  if (starts_at_zero) return open_as_rom(program, options, std::move(rom));
  program.kind = ProgramKind::kCode;
  fit_system_rom(program, options);
}

std::size_t add_symbols(Program& program, const std::string& path) {
  const Symbols symbols = read_symbols(path);
  for (const auto& [name, symbol] : symbols.table()) program.symbols.add(name, symbol);
  return symbols.table().size();
}

// game.tap.sym comes before game.sym, which may belong to game.rom.
void add_symbols_beside(Program& program) {
  const std::string stem = program.path.substr(0, program.path.rfind('.'));
  for (const std::string& path : {program.path + ".sym", program.path + ".SYM", stem + ".sym", stem + ".SYM"}) {
    if (!file_exists(path)) continue;
    try {
      add_symbols(program, path);
    } catch (const InputError& error) {
      warn_about(program, fmt::format("it runs without symbols: {}", error.what()));
    }
    return;
  }
}

}  // namespace

Program open_program(const std::string& path, const ProgramOptions& options) {
  Program program{.path = path};
  const std::string extension = extension_of(path);
  if (extension == ".rom") {
    open_rom(program, options);
  } else if (extension == ".tap" || extension == ".tzx") {
    open_tape(program, options);
  } else if (extension == ".sna" || extension == ".z80" || extension == ".szx") {
    open_snapshot(program, options);
  } else if (extension == ".asm" || extension == ".a80") {
    open_source(program, options);
  } else {
    throw InputError(path + ": not a program: the name must end in .rom, .tap, .tzx, .sna, .z80, .szx or .asm");
  }

  program.machine.ay |= options.ay;
  program.machine.late_timing |= options.late_timing;
  program.machine.issue2 |= options.issue2;
  program.machine.kempston = options.kempston;
  if (!program.source && (!options.defines.empty() || !options.include_folders.empty())) {
    warn_about(program, "it is not a source, so defines and include folders are not used");
  }
  if (!options.symbols.empty()) {
    if (add_symbols(program, options.symbols) == 0) throw InputError(options.symbols + ": the file has no symbols");
  } else if (!program.source) {
    add_symbols_beside(program);
  }
  return program;
}

}  // namespace zx
