#include "sim/check/reference_z80.hpp"

#include <z80ex/z80ex.h>

#include <algorithm>
#include <array>
#include <utility>

namespace zx {
namespace {

using Z80exPair = std::pair<Z80_REG_T, std::uint16_t CpuState::*>;
constexpr std::array<Z80exPair, 6> kMainPairs{{{regAF, &CpuState::af},
                                               {regBC, &CpuState::bc},
                                               {regDE, &CpuState::de},
                                               {regHL, &CpuState::hl},
                                               {regSP, &CpuState::sp},
                                               {regPC, &CpuState::pc}}};
constexpr std::array<Z80exPair, 6> kOtherPairs{{{regAF_, &CpuState::af_alt},
                                                {regBC_, &CpuState::bc_alt},
                                                {regDE_, &CpuState::de_alt},
                                                {regHL_, &CpuState::hl_alt},
                                                {regIX, &CpuState::ix},
                                                {regIY, &CpuState::iy}}};

// Reading a register costs as much as running an instruction, and most opcodes can reach only the main pairs.
bool keeps_to_main_pairs(const Access& first) {
  constexpr std::array<std::uint8_t, 7> kOthers{0x08, 0xD9, 0xDD, 0xED, 0xF3, 0xFB, 0xFD};
  return first.kind == CycleKind::kFetch && std::ranges::find(kOthers, first.data) == kOthers.end();
}

}  // namespace

struct ReferenceZ80::Callbacks {
  static ReferenceZ80& of(void* self) { return *static_cast<ReferenceZ80*>(self); }

  static Z80EX_BYTE read(Z80EX_CONTEXT* /*cpu*/, Z80EX_WORD address, int m1, void* self) {
    return of(self).record(m1 != 0 ? CycleKind::kFetch : CycleKind::kRead, address, of(self).memory_.read(address));
  }
  static void write(Z80EX_CONTEXT* /*cpu*/, Z80EX_WORD address, Z80EX_BYTE data, void* self) {
    of(self).memory_.write(address, of(self).record(CycleKind::kWrite, address, data));
  }
  static Z80EX_BYTE in(Z80EX_CONTEXT* /*cpu*/, Z80EX_WORD port, void* self) {
    of(self).memory_.paging.on_port(port, of(self).port_data_);
    return of(self).record(CycleKind::kIn, port, of(self).port_data_);
  }
  static void out(Z80EX_CONTEXT* /*cpu*/, Z80EX_WORD port, Z80EX_BYTE data, void* self) {
    of(self).memory_.paging.on_port(port, of(self).record(CycleKind::kOut, port, data));
  }
  // In mode 0, libz80ex asks the device for operands too; a Z80 reads them from PC, which stays where it is.
  static Z80EX_BYTE vector(Z80EX_CONTEXT* cpu, void* self) {
    if (std::exchange(of(self).vector_taken_, true)) return read(cpu, of(self).step_.before.pc, 0, self);
    return of(self).step_.accesses.front().data;
  }
};

ReferenceZ80::ReferenceZ80(ShadowMemory& memory)
    : memory_(memory),
      cpu_(z80ex_create(Callbacks::read, this, Callbacks::write, this, Callbacks::in, this, Callbacks::out, this,
                        Callbacks::vector, this)) {}

ReferenceZ80::~ReferenceZ80() { z80ex_destroy(cpu_); }

void ReferenceZ80::load(const CpuState& cpu) {
  z80ex_reset(cpu_);
  for (const auto& pairs : {kMainPairs, kOtherPairs}) {
    for (const auto& [name, pair] : pairs) z80ex_set_reg(cpu_, name, cpu.*pair);
  }
  z80ex_set_reg(cpu_, regI, cpu.i);
  z80ex_set_reg(cpu_, regR, cpu.r);
  z80ex_set_reg(cpu_, regR7, cpu.r);
  z80ex_set_reg(cpu_, regIM, cpu.im);
  z80ex_set_reg(cpu_, regIFF1, cpu.iff1 ? 1 : 0);
  z80ex_set_reg(cpu_, regIFF2, cpu.iff2 ? 1 : 0);
  step_.after = cpu;
}

void ReferenceZ80::read_registers(bool all) {
  CpuState& cpu = step_.after;
  for (const auto& [name, pair] : kMainPairs) cpu.*pair = z80ex_get_reg(cpu_, name);
  cpu.r = (z80ex_get_reg(cpu_, regR) & 0x7F) | ((all ? z80ex_get_reg(cpu_, regR7) : cpu.r) & 0x80);
  if (!all) return;
  for (const auto& [name, pair] : kOtherPairs) cpu.*pair = z80ex_get_reg(cpu_, name);
  cpu.i = z80ex_get_reg(cpu_, regI);
  cpu.im = z80ex_get_reg(cpu_, regIM);
  cpu.iff1 = z80ex_get_reg(cpu_, regIFF1) != 0;
  cpu.iff2 = z80ex_get_reg(cpu_, regIFF2) != 0;
}

// libz80ex calls back in T1 of a data cycle, in T2 of a port cycle, and early for an operand.
std::uint8_t ReferenceZ80::record(CycleKind kind, std::uint16_t address, std::uint8_t data) {
  const bool port = kind == CycleKind::kIn || kind == CycleKind::kOut;
  unsigned tstate = step_.tstates + z80ex_op_tstate(cpu_) - (port ? 1 : 0);
  if (!step_.accesses.empty()) {
    tstate = std::max(tstate, step_.accesses.back().tstate + nominal_tstates(step_.accesses.back().kind));
  }
  step_.accesses.push_back({kind, address, data, tstate});
  return data;
}

void ReferenceZ80::begin_step() {
  step_.before = step_.after;
  step_.after.q = 0;
  step_.after.after_ei = step_.after.after_ld_a_ir = false;
  step_.accesses.clear();
  step_.tstates = 0;
  step_.defers_interrupt = false;
}

const Step& ReferenceZ80::run_instruction(std::uint8_t port_data) {
  constexpr std::size_t kEndlessPrefixes = 0x10000;
  begin_step();
  port_data_ = port_data;
  do {
    const int tstates = z80ex_step(cpu_);
    step_.tstates += tstates;
  } while (z80ex_last_op_type(cpu_) != 0 && step_.accesses.size() <= kEndlessPrefixes);
  return end_instruction();
}

const Step& ReferenceZ80::end_instruction() {
  read_registers(!keeps_to_main_pairs(step_.accesses.front()));
  const std::uint16_t af = step_.after.af;
  fill_z80ex_gaps(step_);
  if (step_.after.af != af) z80ex_set_reg(cpu_, regAF, step_.after.af);
  if (step_.after.halted) load(step_.after);
  return step_;
}

// Only an interrupt ends a HALT, and each starts by loading libz80ex afresh.
const Step& ReferenceZ80::run_halted_fetch() {
  begin_step();
  CpuState& cpu = step_.after;
  step_.accesses.push_back({CycleKind::kFetch, cpu.pc, memory_.read(cpu.pc), 0});
  step_.tstates = nominal_tstates(CycleKind::kFetch);
  cpu.r = (cpu.r & 0x80) | ((cpu.r + 1) & 0x7F);
  return step_;
}

// libz80ex shows no first cycle of a response, and would refuse an NMI after EI if it were not loaded afresh.
void ReferenceZ80::begin_response(CycleKind kind, std::uint8_t data) {
  begin_step();
  step_.after.halted = false;
  if (kind == CycleKind::kAcknowledge && step_.before.after_ld_a_ir) step_.after.af &= ~0x04;
  load(step_.after);
  step_.accesses.push_back({kind, step_.before.pc, data, 0});
}

const Step& ReferenceZ80::end_response() {
  read_registers(true);
  step_.after.memptr = step_.after.pc;
  return step_;
}

const Step& ReferenceZ80::run_nmi() {
  begin_response(CycleKind::kFetch, memory_.read(state().pc));
  step_.tstates = z80ex_nmi(cpu_);
  return end_response();
}

const Step& ReferenceZ80::run_interrupt(std::uint8_t vector, std::uint8_t port_data) {
  port_data_ = port_data;
  begin_response(CycleKind::kAcknowledge, vector);
  vector_taken_ = false;
  step_.tstates = z80ex_int(cpu_);
  return step_.before.im == 0 ? end_instruction() : end_response();
}

}  // namespace zx
