/// Stands in front of a program whose Kokkos is linked to the NVIDIA driver, so that it also starts
/// on a machine without one, such as a login node. There it gets the CUDA toolkit's stub of the
/// driver, which reports no GPU. The stub cannot be on the program's own search path, where it
/// would hide a real driver. See cmake/Launcher.cmake.

#include <dlfcn.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>

int main(int /*argc*/, char** argv) {
  if (dlopen("libcuda.so.1", RTLD_LAZY) == nullptr) {
    std::string preload = PENTA_DRIVER_STUB;
    if (const char* others = std::getenv("LD_PRELOAD")) preload.append(":").append(others);
    setenv("LD_PRELOAD", preload.c_str(), 1);
  }
  const std::filesystem::path program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename(PENTA_PROGRAM);
  execv(program.c_str(), argv);
  std::fprintf(stderr, "penta: cannot start %s: %s\n", program.c_str(), std::strerror(errno));
  return EXIT_FAILURE;
}
