// The assembler as a library: source files in, a program in memory out. Nothing is written to disk.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace zxasm {

// The page of bytes and symbols that belong to no 128K RAM page, as in a source without DEVICE ZXSPECTRUM128.
constexpr int kNoPage = -1;

struct Options {
  std::vector<std::pair<std::string, std::string>> defines;  // name and replacement text, as -D gives them
  std::vector<std::string> include_folders;
  bool allow_truncation = false;  // a value that does not fit is a warning, and keeps its low bits
  int status_if_stuck = 1;        // the process exits with this if a Lua call cannot be stopped
};

// A run of bytes at consecutive addresses. Where two overlap, the later one holds.
struct Segment {
  uint16_t address = 0;
  int page = kNoPage;
  std::vector<uint8_t> bytes;
};

struct Symbol {
  std::string name;  // in full: module.label.local
  int32_t value = 0;
  int page = kNoPage;
  bool is_label = false;  // false for EQU, DEFL and structure offsets
};

// The bytes that one statement made, at the address where they run (which DISP moves).
struct SourceSpan {
  uint16_t address = 0;
  uint32_t size = 0;
  int page = kNoPage;
  uint32_t file = 0;  // index into Program::files
  uint32_t line = 0;  // from 1; within a macro, the line of its body
  bool is_code = false;
};

struct Program {
  bool ok = false;          // if false, only `diagnostics` and `files` mean anything
  std::string diagnostics;  // errors and warnings as zxasm prints them
  bool is_128k = false;     // the source chose DEVICE ZXSPECTRUM128
  uint16_t entry = 0;       // END's operand, else that of SAVESNA or SAVETAP, else the address of the first byte
  std::vector<Segment> segments;
  std::vector<Symbol> symbols;     // sorted by name
  std::vector<SourceSpan> spans;   // in the order of assembly
  std::vector<std::string> files;  // every file read, the main source first
};

Program assemble_file(const std::string& path, const Options& options = {});

// Assembles `text` as if it were the content of the file `name`.
Program assemble_text(const std::string& text, const std::string& name = "<text>", const Options& options = {});

}  // namespace zxasm
