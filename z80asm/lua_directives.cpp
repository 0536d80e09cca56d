// LUA and INCLUDELUA, and the functions through which a script drives the assembler.
#include <charconv>

#include "z80asm/assembly.hpp"
#include "z80asm/expression.hpp"
#include "z80asm/lua_sandbox.hpp"
#include "z80asm/watchdog.hpp"

namespace zxasm {
namespace {

// A chunk is named by its file's index and the line before its first, so that a line of it can be traced back.
std::string chunk_name(uint32_t file, uint32_t first_line) { return fmt::format("=<{}+{}>", file, first_line - 1); }

// Reads "<file+line>" from the start of `text`, and adds `line`.
std::optional<Statement> place_in_chunk(const Assembly& as, std::string_view text, uint32_t line) {
  Statement place;
  const char* at = text.begin();
  const auto take = [&](char mark, uint32_t& number) {
    if (at == text.end() || *at != mark) return false;
    at = std::from_chars(at + 1, text.end(), number).ptr;
    return true;
  };
  if (!take('<', place.file) || !take('+', place.line) || place.file >= as.files.all().size()) return std::nullopt;
  place.line += line;
  return place;
}

// While it lives, diagnostics and records point at a line of the script.
class ScriptLine {
 public:
  ScriptLine(Assembly& as, const std::optional<Statement>& place) : as_(as), place_(place.value_or(Statement())) {
    if (!place) place_ = {.line = as.frame->current->line, .file = as.frame->current->file};
    const std::string_view line = as.files.line_text(place_.file, place_.line);
    place_.column = static_cast<uint16_t>(std::min(line.find_first_not_of(" \t"), line.size()));
    frame_ = {.kind = Frame::Kind::kScript, .parent = as.frame, .current = &place_, .depth = as.frame->depth + 1};
    as.frame = &frame_;
  }
  ScriptLine(const ScriptLine&) = delete;
  ScriptLine& operator=(const ScriptLine&) = delete;
  ~ScriptLine() { as_.frame = frame_.parent; }

  // Assembles `text` as if it stood on this line.
  void assemble(std::string text) {
    ScriptText& kept = as_.state.script_texts.emplace_back(ScriptText{std::move(text)});
    std::erase(kept.text, '\0');
    as_.spend(4 + kept.text.size() / 4);
    kept.statements = split_statements(kept.text, place_.file, false);
    for (Statement& statement : kept.statements) {
      statement.line = place_.line;
      statement.column = place_.column;
    }
    const size_t macros = as_.state.macros.size();
    Frame frame{Frame::Kind::kScript, kept.statements.data(), kept.statements.data() + kept.statements.size()};
    as_.frame = frame_.parent;
    run_frame(as_, frame);
    if (as_.state.macros.size() == macros) as_.state.script_texts.pop_back();
  }

 private:
  Assembly& as_;
  Statement place_;
  Frame frame_;
};

// No later pass will run a script that belongs to one stage, so what it reports must last.
void report_from_script(Assembly& as, bool is_error, std::string_view message) {
  const size_t count = as.diagnostics.size();
  is_error ? as.diagnostics.error(nullptr, message) : as.diagnostics.warn("lua", nullptr, message);
  if (as.state.script_runs_once) as.diagnostics.keep_from(count);
}

// One call from a script.
struct Call {
  lua_State* lua;
  Assembly& as;
  ScriptLine& line;

  // sjasmplus takes a fraction where it wants a whole number, and nil for any text.
  int32_t number(int index) const {
    if (lua_isinteger(lua, index) != 0) return static_cast<int32_t>(lua_tointeger(lua, index));
    const double value = luaL_checknumber(lua, index);
    luaL_argcheck(lua, std::abs(value) < 1e18, index, "number out of range");
    return static_cast<int32_t>(static_cast<int64_t>(value));
  }
  int32_t number_or(int index, int32_t fallback) const {
    return lua_isnoneornil(lua, index) ? fallback : number(index);
  }
  std::string text(int index) const { return luaL_optstring(lua, index, ""); }
  std::string message() const {
    return std::string(luaL_optstring(lua, 1, "no message")) + (lua_isnoneornil(lua, 2) ? "" : ": " + text(2));
  }

  int give(int64_t value) const {
    lua_pushinteger(lua, value);
    return 1;
  }
  int give_truth(bool value) const {
    lua_pushboolean(lua, value ? 1 : 0);
    return 1;
  }
  int give_text(const std::optional<std::string>& value) const {
    value ? static_cast<void>(lua_pushstring(lua, value->c_str())) : lua_pushnil(lua);
    return 1;
  }
};

template <int (*kFunction)(Call&)>
int bind(lua_State* lua) {
  Assembly& as = LuaEngine::assembly_of(lua);
  std::optional<Statement> place;
  lua_Debug caller{};
  for (int level = 1; !place && level < 8 && lua_getstack(lua, level, &caller) != 0; ++level) {
    lua_getinfo(lua, "Sl", &caller);
    place = place_in_chunk(as, caller.short_src, caller.currentline);
  }
  ScriptLine line(as, place);
  Call call{lua, as, line};
  try {
    as.spend(4);
    as.unknown = false;
    return kFunction(call);
  } catch (const StatementFailed&) {
    return as.stopped ? luaL_error(lua, "stopped") : call.give_truth(false);
  }
}

int lua_calculate(Call& call) {
  const std::string text = call.text(1);
  if (trimmed(text).empty()) return call.give(0);
  if (text.size() > kMaxStatementLength) call.as.fail(nullptr, "the expression is too long");
  Statement statement{.text = text.c_str(), .length = static_cast<uint16_t>(text.size())};
  call.as.frame->text = text;
  call.as.spend(text.size() / 8);
  try {
    substitute(call.as, statement, call.as.frame->buffer);
    Cursor cursor{statement.text};
    return call.give(evaluate(call.as, cursor));
  } catch (const StatementFailed&) {
    return call.give(0);
  }
}

template <bool kHasLabel>
int lua_parse(Call& call) {
  call.line.assemble((kHasLabel ? "" : " ") + call.text(1));
  return 0;
}

template <int kSize>
int lua_add(Call& call) {
  Bytes bytes;
  append_little_endian(bytes, call.number(1), kSize);
  call.as.emit_data(bytes);
  return 0;
}

template <int kSize>
int lua_get(Call& call) {
  const int32_t address = call.number(1);
  Device* const device = call.as.out.device();
  if (device == nullptr) return call.give(0);
  if (address < 0 || address > kAddressSpace - kSize) {
    call.as.error(nullptr, "address {} is outside memory", address);
    return call.give(0);
  }
  return call.give(device->at(address) | (kSize == 2 ? device->at(address + 1) << 8 : 0));
}

int lua_fail(Call& call) {
  report_from_script(call.as, true, call.message());
  return 0;
}

int lua_warn(Call& call) {
  report_from_script(call.as, false, call.message());
  return 0;
}

int lua_exit(Call& call) {
  call.as.stop(fmt::format("the script ends the assembly with code {}", call.number_or(1, 1)));
}

int lua_refuse_shell(Call& call) { call.as.fail(nullptr, "sj.shellexec is refused: a source may not run programs"); }

int lua_refuse_disk(Call& call) {
  call.as.fail(nullptr, "zx.trdimage_create and zx.trdimage_add_file are for TR-DOS machines");
}

int lua_file_exists(Call& call) {
  return call.give_truth(call.as.settings.file_access != FileAccess::kNone && is_regular_file(call.text(1)));
}

int lua_get_define(Call& call) {
  return call.give_text(define_text(call.as, call.text(1), lua_toboolean(call.lua, 2) != 0));
}

int lua_insert_define(Call& call) {
  const std::string name = call.text(1);
  const std::string value = call.text(2);
  Cursor cursor{name.c_str()};
  call.as.spend((name.size() + value.size()) / 4);
  return call.give_truth(is_name_start(cursor.peek()) && call.as.state.defines.set(cursor.take_name(), {value}));
}

int lua_get_label(Call& call) {
  const std::string name = call.text(1);
  return call.give(starts_label(name.c_str()) ? mention_symbol(call.as, Cursor{name.c_str()}.take_name()).value : -1);
}

int lua_insert_label(Call& call) {
  const std::string name = call.text(1);
  if (name.empty()) return call.give_truth(false);
  if (starts_label(name.c_str())) {
    const SymbolEntry& symbol = call.as.symbols.entry_to_define(name, true);
    if (call.as.symbols.is_defined_in_this_pass(symbol) && symbol.kind != SymbolEntry::Kind::kVariable)
      return call.give_truth(false);
  }
  define_symbol(call.as, name, call.number(2), SymbolEntry::Kind::kLabel);
  return call.give_truth(true);
}

int lua_get_device(Call& call) {
  return call.give_text(std::string(call.as.out.device() != nullptr ? call.as.out.device()->name() : "NONE"));
}

int lua_get_modules(Call& call) { return call.give_text(call.as.symbols.module()); }

int lua_set_device(Call& call) {
  const std::string name = luaL_optstring(call.lua, 1, "NONE");
  const bool known = select_device(call.as, name, call.number_or(2, 0));
  if (const std::string_view machine = foreign_machine(name); !known && !machine.empty()) {
    call.as.error(nullptr, "device {} is for {}", name, machine);
  }
  if (!known) call.as.out.deselect_device();
  return call.give_truth(known);
}

int lua_set_page(Call& call) {
  const Device& device = call.as.need_device();
  const int32_t page = call.number(1);
  if (page < 0 || page >= device.page_count()) call.as.fail(nullptr, "the device has no page {}", page);
  call.as.out.map_page(device.current_slot, page);
  return call.give_truth(true);
}

int lua_set_slot(Call& call) {
  const int slot = slot_number(call.as, call.number(1), nullptr);
  call.as.need_device().current_slot = slot;
  return call.give_truth(true);
}

int lua_get_page_at(Call& call) { return call.give(call.as.out.page_of(call.number_or(1, call.as.out.address()))); }

int lua_save_snapshot(Call& call) {
  if (call.text(1).empty()) call.as.fail(nullptr, "expected a file name");
  save_snapshot(call.as, call.text(1), static_cast<uint16_t>(call.number(2)));
  return call.give_truth(true);
}

int lua_read_property(Call& call) {
  const std::string name = call.text(2);
  if (name == "current_address") return call.give(call.as.out.address());
  if (name == "pass") return call.give(call.as.stage());
  const bool counted = call.as.stage() == kLastStage;  // earlier passes have errors that are not real
  if (name == "error_count") return call.give(counted ? call.as.diagnostics.errors() : 0);
  if (name == "warning_count") return call.give(counted ? call.as.diagnostics.warnings() : 0);
  return 0;
}

int lua_write_property(Call& call) {
  if (call.text(2) != "current_address") return luaL_error(call.lua, "sj.%s cannot be set", call.text(2).c_str());
  set_origin(call.as, call.number(3), nullptr);
  return 0;
}

void add_bindings(lua_State* lua) {
  static constexpr luaL_Reg kGlobals[] = {
      {"_c", bind<lua_calculate>}, {"_pc", bind<lua_parse<false>>}, {"_pl", bind<lua_parse<true>>}, {}};
  static constexpr luaL_Reg kSj[] = {{"calc", bind<lua_calculate>},
                                     {"parse_code", bind<lua_parse<false>>},
                                     {"parse_line", bind<lua_parse<true>>},
                                     {"error", bind<lua_fail>},
                                     {"warning", bind<lua_warn>},
                                     {"exit", bind<lua_exit>},
                                     {"file_exists", bind<lua_file_exists>},
                                     {"shellexec", bind<lua_refuse_shell>},
                                     {"get_define", bind<lua_get_define>},
                                     {"insert_define", bind<lua_insert_define>},
                                     {"get_label", bind<lua_get_label>},
                                     {"insert_label", bind<lua_insert_label>},
                                     {"add_byte", bind<lua_add<1>>},
                                     {"add_word", bind<lua_add<2>>},
                                     {"get_byte", bind<lua_get<1>>},
                                     {"get_word", bind<lua_get<2>>},
                                     {"get_device", bind<lua_get_device>},
                                     {"set_device", bind<lua_set_device>},
                                     {"get_modules", bind<lua_get_modules>},
                                     {"set_page", bind<lua_set_page>},
                                     {"set_slot", bind<lua_set_slot>},
                                     {"get_page_at", bind<lua_get_page_at>},
                                     {}};
  static constexpr luaL_Reg kProperties[] = {
      {"__index", bind<lua_read_property>}, {"__newindex", bind<lua_write_property>}, {}};
  static constexpr luaL_Reg kZx[] = {{"save_snapshot_sna", bind<lua_save_snapshot>},
                                     {"trdimage_create", bind<lua_refuse_disk>},
                                     {"trdimage_add_file", bind<lua_refuse_disk>},
                                     {}};
  const auto push_table = [lua](const luaL_Reg* functions) {
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
  };
  lua_pushglobaltable(lua);
  luaL_setfuncs(lua, kGlobals, 0);
  push_table(kSj);
  push_table(kProperties);
  lua_setmetatable(lua, -2);
  lua_setfield(lua, -2, "sj");
  push_table(kZx);
  lua_setfield(lua, -2, "zx");
  lua_pop(lua, 1);
}

// Lua's message starts with the chunk's name and a line: "<file+line>:3: ...".
void report_script_error(Assembly& as, std::string_view message) {
  std::optional<Statement> place;
  if (const size_t colon = message.find(">:"); colon != std::string_view::npos) {
    uint32_t line = 0;
    const char* const end = std::from_chars(message.begin() + colon + 2, message.end(), line).ptr;
    place = place_in_chunk(as, message, line);
    if (place && end != message.end()) message = trimmed({end + 1, message.end()});
  }
  const ScriptLine line(as, place);
  report_from_script(as, true, fmt::format("Lua: {}", message));
}

void run_script(Assembly& as, std::string_view text, uint32_t file, uint32_t first_line, bool runs_once) {
  if (!as.lua) {
    as.lua = std::make_shared<LuaEngine>(as, add_bindings);
  }
  lua_State* const lua = as.lua->state();
  as.spend(20 + text.size() / 4);
  const bool outer_runs_once = std::exchange(as.state.script_runs_once, runs_once);
  const std::string name = chunk_name(file, first_line);
  if (lua_checkstack(lua, 4) == 0) as.fail(nullptr, "Lua has no room left on its stack");
  const Watchdog watchdog(as.steps,
                          fmt::format("{}:{}: error: Lua: one call, such as a pattern match, has run for seconds\n",
                                      as.files.all()[file].path, first_line),
                          as.settings.status_if_stuck);
  if (luaL_loadbufferx(lua, text.data(), text.size(), name.c_str(), "t") != LUA_OK ||
      lua_pcall(lua, 0, 0, 0) != LUA_OK) {
    const std::string message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "the script raised an error";
    lua_pop(lua, 1);
    as.spend(0);
    if (!as.stopped) report_script_error(as, message);
  }
  as.state.script_runs_once = outer_runs_once;
}

void run_lua(Assembly& as, Cursor& cursor, int) {
  Frame& frame = *as.frame;
  if (frame.end - frame.next < 2 || !frame.next->is_script) {
    frame.next += frame.next != frame.end && frame.next->is_script ? 1 : 0;
    as.fail(nullptr, "this LUA has no ENDLUA");
  }
  const Statement& script = *frame.next;
  skip_statement(as);
  skip_statement(as);
  const bool every_pass = cursor.take_word("allpass");
  const int stage = cursor.take_word("pass1")   ? 1
                    : cursor.take_word("pass2") ? 2
                                                : (cursor.take_word("pass3"), kLastStage);
  as.expect_end(cursor);
  const bool is_its_pass = as.stage() == stage && (stage != 2 || as.pass == 2);
  const size_t emitted = as.out.stream().size();
  if (every_pass || is_its_pass) run_script(as, script.text, script.file, script.line, !every_pass);
  if (!every_pass && as.out.stream().size() != emitted) {
    as.warn("luamc", nullptr, "a script that emits bytes should run in every pass: LUA ALLPASS");
  }
}

void run_end_lua(Assembly& as, Cursor&, int) { as.fail(nullptr, "ENDLUA without LUA"); }

void run_include_lua(Assembly& as, Cursor& cursor, int) {
  const uint32_t file = take_input_file(as, cursor);
  std::string_view text = as.files[file].content;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (as.stage() == 1) run_script(as, text, file, 1, true);
}

}  // namespace

std::span<const Keyword> lua_keywords() {
  static constexpr Keyword kWords[] = {
      {"lua", run_lua, 0, Role::kLua}, {"endlua", run_end_lua}, {"includelua", run_include_lua}};
  return kWords;
}

}  // namespace zxasm
