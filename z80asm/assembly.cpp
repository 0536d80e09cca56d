#include "z80asm/assembly.hpp"

#include "z80asm/debug_data.hpp"
#include "z80asm/expression.hpp"

namespace zxasm {
namespace {

void define_equates(Assembly& as) {
  for (const auto& [name, text] : as.settings.equates) {
    as.unknown = false;
    define_symbol(as, name, evaluate_text(as, text.c_str()), SymbolEntry::Kind::kConstant, false);
  }
}

void run_pass(Assembly& as) {
  ++as.pass;
  as.earlier_relocations = std::move(as.state.relocation.table);
  as.earlier_entry = as.state.entry;
  as.state = {};
  as.state.cyrillic_dos = as.settings.cyrillic_dos;
  as.syntax = as.settings.syntax;
  as.diagnostics.begin_pass();
  for (const std::string& setting : as.settings.warning_switches) as.diagnostics.switch_warning(setting);
  as.symbols.begin_pass();
  as.out.begin_pass();
  if (as.only_device) as.out.select_device(as.only_device->is_128k, as.only_device->ram_top);
  predefine(as);
  try {
    as.spend(100 + as.symbols.entries().size() / 8);
    define_equates(as);
    for (const SourceText& source : as.settings.sources) {
      as.state.base_file = source.name;
      as.state.ended = as.stopped;  // END ends only one of several sources
      const uint32_t file = as.files.open(source);
      if (as.files.all()[file].content.empty()) throw FileError(fmt::format("'{}' is empty", source.name));
      run_file(as, file);
    }
    as.symbols.end_all_extents(as.out.physical_address());
    as.state.listing.end_row(as.out.stream());
    if (as.stopped) return;
    if (!as.symbols.module().empty()) as.warn("module", nullptr, "module '{}' has no ENDMODULE", as.symbols.module());
    if (!as.state.procedures.empty()) as.error(nullptr, "a PROC has no ENDP");
    finish_relocation(as);
    finish_outputs(as);
  } catch (const FileError& problem) {
    as.diagnostics.error(nullptr, problem.what());
    as.stopped = true;
  } catch (const StatementFailed&) {
    // Reported already.
  }
}

// Reports, after the passes, a fault of a symbol at the line that defines it.
void report_at_definition(Assembly& as, const SymbolEntry& symbol, std::string_view message) {
  const Statement statement{.line = symbol.line, .file = symbol.file};
  Frame frame{.current = &statement, .text = statement.text};
  as.frame = symbol.line == 0 ? nullptr : &frame;
  as.diagnostics.error(nullptr, message);
  as.frame = nullptr;
}

// The name of something that this pass took from the last and that has since changed; empty if nothing has.
std::string find_wrong_guess(Assembly& as) {
  std::string wrong = as.symbols.end_pass(as.is_staged, as.in_last_stage);
  const auto only_device = as.state.device_directives == 1 ? as.state.device_choice : std::nullopt;
  if (std::exchange(as.only_device, only_device) != only_device) return "the device";
  if (as.earlier_entry != as.state.entry && !as.state.outputs.files.empty() && wrong.empty())
    return "the start address";
  return as.earlier_relocations != as.state.relocation.table ? "the relocation table" : wrong;
}

void check_output_size(Assembly& as, size_t more) {
  if (as.out.stream().size() + more > kMaxFileSize)
    as.stop(fmt::format("output passes the limit of {} MB", kMaxFileSize >> 20));
  as.spend(more / 64);
}

void trace_bytes(Assembly& as, size_t size, bool is_code) {
  if (size == 0 || as.frame == nullptr) return;
  const Statement& statement = *as.frame->current;
  const SourceSpan span{static_cast<uint16_t>(as.out.address()),
                        static_cast<uint32_t>(size),
                        as.out.ram_page(as.out.address()),
                        statement.file,
                        statement.line,
                        is_code};
  as.state.spans.push_back(span);
  as.spend(2);
}

}  // namespace

Assembly::Assembly(Settings run_settings) : settings(std::move(run_settings)) {}

Assembly::~Assembly() { lua.reset(); }  // its finalizers may still call in

bool Assembly::run() {
  for (run_pass(*this); !stopped; run_pass(*this)) {
    const std::string wrong = find_wrong_guess(*this);
    if (in_last_stage && !wrong.empty()) {
      report_at_definition(*this, symbols.entry(wrong), fmt::format("'{}' changes in the last pass", wrong));
      break;
    }
    if (pass > 1 && wrong.empty()) {
      if (!is_staged || std::exchange(in_last_stage, true)) break;
    } else if (pass >= kMaxPasses || (pass > 8 && steps > settings.max_steps / 2)) {
      report_at_definition(
          *this, symbols.entry(wrong),
          fmt::format("'{}' has not settled after {} passes: it depends on code that depends on it", wrong, pass));
      break;
    }
  }
  if (diagnostics.errors() == 0 && state.provisional_read != nullptr) {
    report_at_definition(*this, *state.provisional_read,
                         fmt::format("'{}' has no value: its definition is circular", state.provisional_read->name));
  }
  return diagnostics.errors() == 0;
}

uint16_t Assembly::entry() const {
  const auto first_byte = static_cast<uint16_t>(out.blocks().empty() ? 0 : out.blocks().front().address);
  return state.entry.value_or(state.saved_entry.value_or(first_byte));
}

const Frame& Assembly::file_frame() const {
  const Frame* file = frame;
  while (file->kind != Frame::Kind::kFile) file = file->parent;
  return *file;
}

void Assembly::stop(std::string_view message) {
  if (!std::exchange(stopped, true)) {
    // Until the labels are known, other errors may be false.
    if (pass == 1) diagnostics.begin_pass();
    diagnostics.error(nullptr, message);
  }
  state.ended = true;
  throw StatementFailed();
}

void Assembly::stop_at_step_limit() {
  stop(fmt::format("assembly passes the limit of {} steps; a repeat, macro or script may never end",
                   settings.max_steps));
}

void Assembly::expect(Cursor& cursor, char c) {
  if (!cursor.take(c)) fail(cursor.at, "expected '{}'", c);
}

void Assembly::expect_end(Cursor& cursor) {
  if (!cursor.done()) fail(cursor.at, "unexpected '{}'", trimmed(cursor.at).substr(0, 40));
}

Device& Assembly::need_device() {
  if (out.device() == nullptr) fail(nullptr, "this needs DEVICE ZXSPECTRUM48 or DEVICE ZXSPECTRUM128");
  return *out.device();
}

void Assembly::emit_data(std::span<const uint8_t> bytes) {
  check_output_size(*this, bytes.size());
  if (settings.want_spans) trace_bytes(*this, bytes.size(), false);
  out.emit(bytes);
}

void Assembly::emit_fill(int64_t count, uint8_t value) {
  if (count > static_cast<int64_t>(kMaxFileSize)) fail(nullptr, "{} bytes is more than any memory holds", count);
  spend(count / 64);
  emit_data(Bytes(count, value));
}

void Assembly::emit_gap(size_t size) {
  check_output_size(*this, size);
  out.emit_gap(size);
}

void Assembly::emit_instruction(const Opcode& opcode, std::span<const uint8_t> bytes) {
  if (settings.want_spans) trace_bytes(*this, bytes.size(), true);
  if (settings.want_debug_data) record_instruction(*this);
  if (settings.want_listing) state.listing.add_time(opcode);
  out.emit(bytes);
}

}  // namespace zxasm
