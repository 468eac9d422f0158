#pragma once

/// Loading cuBLAS and cuSOLVER takes about 80 ms, which every start of penta would pay if they were
/// linked. So a peer opens its library when it is first used.

#include <dlfcn.h>

#include <string>

#include <penta/error.hpp>

namespace penta::baselines {

class LateLibrary {
 public:
  /// Opens libNAME.so.MAJOR from where the linker would have, and leaves it open.
  LateLibrary(const std::string& name, int major)
      : handle_(found(dlopen(("lib" + name + ".so." + std::to_string(major)).c_str(), RTLD_LAZY))) {
  }

  template <class Function>
  [[nodiscard]] Function* function(const char* name) const {
    return reinterpret_cast<Function*>(found(dlsym(handle_, name)));
  }

 private:
  static void* found(void* address) {
    if (address != nullptr) return address;
    throw ResourceError(std::string("cannot load the peer's library: ") + dlerror());
  }

  void* handle_;
};

}  // namespace penta::baselines

/// The function `name` of a LateLibrary, typed as its header declares it. `name` is the symbol
/// itself (cublasDgemm_v2), not a macro that stands for it.
#define PENTA_LATE(library, name) (library).function<decltype(name)>(#name)
