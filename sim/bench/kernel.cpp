#include "sim/bench/kernel.hpp"

#include <cstdlib>

// libsystemc's own main() needs this symbol. Our programs have their own main(), so it is never called.
int sc_main(int /*argc*/, char** /*argv*/) { return EXIT_FAILURE; }

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>
#include <pthread.h>

// SystemC 2.3.4 tells the sanitizer that the main stack is at address 0, and every later exception then looks like a
// fault.
extern "C" void __sanitizer_start_switch_fiber(void** saved, const void* bottom, std::size_t size) {
  static const auto main_stack = [] {
    std::pair<void*, std::size_t> stack;
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &stack.first, &stack.second);
    return stack;
  }();
  static const auto own = reinterpret_cast<decltype(&__sanitizer_start_switch_fiber)>(dlsym(RTLD_NEXT, __func__));
  bottom == nullptr ? own(saved, main_stack.first, main_stack.second) : own(saved, bottom, size);
}
#endif

namespace zx {

Kernel::Kernel() : context_(std::make_unique<sc_core::sc_simcontext>()) { select(); }

Kernel::~Kernel() {
  select();
  context_.reset();
  sc_core::sc_curr_simcontext = sc_core::sc_default_global_context = nullptr;
}

void Kernel::select() const { sc_core::sc_curr_simcontext = sc_core::sc_default_global_context = context_.get(); }

}  // namespace zx
