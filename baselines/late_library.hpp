#pragma once

/// A peer opens its library when it is first used. If they were linked, every start of penta would
/// pay for them: 80 ms for cuBLAS and cuSOLVER, and 128 MiB of address space a CPU for OpenBLAS.

#include <dlfcn.h>

#include <string>

#include <penta/error.hpp>

namespace penta::baselines {

class LateLibrary {
 public:
  /// Opens the library from where the linker would have, and leaves it open.
  explicit LateLibrary(const std::string& file) : handle_(found(dlopen(file.c_str(), RTLD_LAZY))) {}

  /// Opens libNAME.so.MAJOR.
  LateLibrary(const std::string& name, int major)
      : LateLibrary("lib" + name + ".so." + std::to_string(major)) {}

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

#define PENTA_QUOTED(name) #name

/// The function `name` of a LateLibrary, typed as its header declares it. `name` may be a macro
/// that stands for the symbol, as cublasDgemm does for cublasDgemm_v2.
#define PENTA_LATE(library, name) (library).template function<decltype(name)>(PENTA_QUOTED(name))
