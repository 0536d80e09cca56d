// Between the plain state types and the packed structs on the RTL's back door.
#pragma once

#include <verilated.h>

#include <optional>

#include "sim/model/state.hpp"

namespace zx {

using PackedRegisters = VlWide<7>;  // z80_pkg::registers_t
using PackedPorts = VlWide<5>;      // spectrum_pkg::ports_t

CpuState unpack_cpu(const PackedRegisters& registers, unsigned modes);
void pack_registers(const CpuState& state, PackedRegisters& registers);
unsigned pack_modes(const CpuState& state, bool interrupting);  // z80_pkg::modes_t

bool interrupting(unsigned modes);
PortState unpack_ports(const PackedPorts& ports);
void pack_ports(const PortState& state, PackedPorts& ports);

// Makes the next model built in `context` power up with flip-flops drawn from the seed, or zero without one.
void prepare_power_on(VerilatedContext& context, std::optional<std::uint32_t> seed);

}  // namespace zx
