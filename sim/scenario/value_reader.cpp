#include "sim/scenario/value_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/media/text.hpp"
#include "sim/model/errors.hpp"

namespace zx {
namespace {

using Keys = std::vector<std::string_view>;

const Keys kConditionKeys{"is", "min", "max", "not", "mask"};
const Keys kContentKeys{"is", "min", "max", "not", "mask", "word", "text", "fill", "file", "same_as", "length", "bank"};

bool is_content_key(const Setting& entry) { return std::ranges::find(kContentKeys, entry.key()) != kContentKeys.end(); }

std::int64_t most_negative(std::uint32_t largest) {
  return largest == 0xFF || largest == 0xFFFF ? -std::int64_t{largest / 2} - 1 : 0;
}

}  // namespace

std::int64_t ValueReader::number(const Setting& value, std::int64_t least, std::int64_t most) const {
  if (!value.is(Setting::Kind::kText)) return value.integer(least, most);
  const std::int64_t number = program_.symbols.value(value.text(), value.where());
  if (number < least || number > most) {
    value.fail(fmt::format("{} is {}, which is not from {} to {}", excerpt(value.text()), number, least, most));
  }
  return number;
}

std::uint16_t ValueReader::address(std::string_view text, const Setting& value) const {
  return program_.symbols.address(text, value.where());
}

Condition ValueReader::condition(const Setting& value, std::uint32_t largest, Purpose purpose) const {
  if (value.is(Setting::Kind::kTable) && purpose == Purpose::kExpect) {
    value.allow_only(kConditionKeys);
    return range(value, largest);
  }
  if (value.is(Setting::Kind::kBoolean) && largest == 1) return Condition::exactly(value.boolean() ? 1 : 0, 1);
  return Condition::exactly(number(value, most_negative(largest), largest), largest);
}

Condition ValueReader::range(const Setting& table, std::uint32_t largest) const {
  const auto exact = [&](const Setting& value) { return condition(value, largest, Purpose::kSet).min; };
  const Setting* is = table.find("is");
  const Setting* min = table.find("min");
  const Setting* max = table.find("max");
  const Setting* other = table.find("not");
  if (is == nullptr && min == nullptr && max == nullptr && other == nullptr) table.fail("needs is, min, max or not");
  if (is != nullptr && (min != nullptr || max != nullptr)) table.fail("'is' does not go with min or max");

  Condition result{.max = largest, .largest = largest};
  if (is != nullptr) result.min = result.max = exact(*is);
  if (min != nullptr) result.min = number(*min, most_negative(largest), largest);
  if (max != nullptr) result.max = number(*max, most_negative(largest), largest);
  if (result.max < 0 && min == nullptr) result.min = most_negative(largest);
  if (result.min > result.max) table.fail("min is above max");
  if (other != nullptr) result.other_than = exact(*other);
  if (const Setting* mask = table.find("mask")) result.mask = exact(*mask);
  return result;
}

FieldSpec ValueReader::field(const Field& field, const Setting& value, Purpose purpose) const {
  if (purpose == Purpose::kSet && field.name == "pc") value.fail("a call starts at its routine");
  if (field.name.starts_with("ay.") && !program_.machine.has_ay()) value.fail("this machine has no AY: add ay = true");
  if (field.name == "paging" && program_.machine.model != Model::k128) value.fail("only the 128K has paging");
  return {&field, condition(value, field.largest, purpose)};
}

void ValueReader::read_contents(MemorySpec& spec, const Setting& table, Purpose purpose) const {
  table.allow_only(kContentKeys);
  const auto add_each = [&](const Setting& list, std::uint32_t largest) {
    for (const Setting& item : list.one_or_more()) spec.values.push_back(condition(item, largest, purpose));
  };
  const auto form = [&](std::string_view key, bool has_length = false) {
    const Setting* found = table.find(key);
    for (const Setting& entry : table.entries()) {
      const bool belongs = &entry == found || entry.key() == "bank" || (has_length && entry.key() == "length");
      if (found != nullptr && !belongs) entry.fail(fmt::format("does not go with '{}'", key));
    }
    if (found != nullptr && has_length) spec.count = number(table.require("length"), 1, 0x10000);
    return found;
  };

  if (const Setting* word = form("word")) {
    spec.width = 2;
    add_each(*word, 0xFFFF);
  } else if (const Setting* text = form("text")) {
    if (std::ranges::any_of(text->text(), [](unsigned char letter) { return letter > 127; })) text->fail("not ASCII");
    for (const char letter : text->text()) spec.values.push_back(Condition::exactly(letter, 0xFF));
  } else if (const Setting* file = form("file")) {
    std::shared_ptr<const Bytes>& bytes = files_[file->path()];
    try {
      if (!bytes) bytes = std::make_shared<const Bytes>(read_file(file->path(), 0x10000));
    } catch (const InputError& error) {
      file->fail(error.what());
    }
    spec.file = bytes;
    spec.count = bytes->size();
  } else if (const Setting* fill = form("fill", true)) {
    add_each(*fill, 0xFF);
  } else if (const Setting* source = form("same_as", true)) {
    spec.same_as = address(*source);
    if (*spec.same_as + spec.count > 0x10000) source->fail("runs past 0xFFFF");
  } else if (const Setting* length = table.find("length")) {
    length->fail("goes with fill or same_as");
  } else if (const Setting* is = table.find("is"); is != nullptr && is->is(Setting::Kind::kList)) {
    add_each(*form("is"), 0xFF);
  } else if (purpose == Purpose::kExpect) {
    spec.values.push_back(range(table, 0xFF));
  } else {
    if (is == nullptr) table.fail("a condition cannot be written to memory");
    add_each(*form("is"), 0xFF);
  }

  if (const Setting* bank = table.find("bank")) {
    if (program_.machine.model != Model::k128) bank->fail("only the 128K has banks");
    spec.bank = number(*bank, 0, 7);
  }
}

MemorySpec ValueReader::memory_entry(const std::string& name, const Setting& value, Purpose purpose) const {
  MemorySpec spec{.name = name, .address = address(name, value)};
  if (value.is(Setting::Kind::kTable)) {
    read_contents(spec, value, purpose);
  } else {
    for (const Setting& item : value.one_or_more()) spec.values.push_back(condition(item, 0xFF, purpose));
  }
  if (spec.count == 0) spec.count = spec.values.size();
  if (spec.count == 0) value.fail("holds no bytes");
  const std::size_t room = spec.bank ? kPageSize - spec.address % kPageSize : 0x10000 - spec.address;
  if (std::size_t{spec.count} * spec.width > room) value.fail(spec.bank ? "runs past its bank" : "runs past 0xFFFF");
  return spec;
}

// TOML turns the symbol `player.x` into a table `player` with the key `x`.
void ValueReader::add_memory(std::vector<MemorySpec>& specs, const std::string& name, const Setting& value,
                             Purpose purpose) const {
  if (value.is(Setting::Kind::kTable)) {
    const std::span<const Setting> entries = value.entries();
    const auto is_symbol = [&](const Setting& entry) {
      return program_.symbols.table().contains(name + "." + entry.key());
    };
    for (const Setting& entry : entries) {
      if (is_content_key(entry) && is_symbol(entry) && entries.size() == 1) {
        entry.fail(fmt::format("is ambiguous: write \"{0}.{1}\" for that symbol, or \"{0}+0\" for the other", name,
                               entry.key()));
      }
    }
    const bool has_address = program_.symbols.find(name).has_value() || try_parse_number(name).has_value();
    const auto leads_on = [&](const Setting& entry) { return is_symbol(entry) || entry.is(Setting::Kind::kTable); };
    if (!entries.empty() && std::ranges::none_of(entries, is_content_key) &&
        (!has_address || std::ranges::any_of(entries, leads_on))) {
      for (const Setting& entry : entries) add_memory(specs, name + "." + entry.key(), entry, purpose);
      return;
    }
  }
  specs.push_back(memory_entry(name, value, purpose));
}

std::vector<MemorySpec> ValueReader::memory(const Setting& table, Purpose purpose) const {
  std::vector<MemorySpec> specs;
  for (const Setting& entry : table.entries()) add_memory(specs, entry.key(), entry, purpose);
  return specs;
}

StateSpec ValueReader::state(const Setting& table, Purpose purpose, const std::vector<std::string_view>& others) const {
  StateSpec spec;
  for (const Setting& entry : table.entries()) {
    if (entry.key() == "memory") {
      spec.memory = memory(entry, purpose);
    } else if (entry.key() == "ay") {
      for (const Setting& value : entry.entries()) {
        const Field* ay = field_named(fmt::format("ay.{}", address(value.key(), value)));
        if (ay == nullptr) value.fail("the AY's registers are 0 to 15");
        spec.fields.push_back(field(*ay, value, purpose));
      }
    } else if (const Field* named = field_named(entry.key())) {
      spec.fields.push_back(field(*named, entry, purpose));
    } else if (std::ranges::find(others, entry.key()) == others.end()) {
      if (program_.symbols.find(entry.key())) {
        entry.fail(fmt::format("unknown key; for the symbol, write memory = {{ {} = ... }}", entry.key()));
      }
      Keys known = others;
      known.insert(known.end(), {"memory", "ay"});
      for (const Field& each : all_fields()) known.push_back(each.name);
      entry.fail_as_unknown(known);
    }
  }
  return spec;
}

}  // namespace zx
