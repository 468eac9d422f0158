#include <fmt/format.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <exception>
#include <new>

#include <penta/error.hpp>

#include "cli/command_line.hpp"
#include "cli/subcommand.hpp"

namespace {

int fail(int status, const char* message) {
  std::fflush(stdout);
  std::fprintf(stderr, "penta: %s\n", message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace penta::cli;
  std::signal(SIGXFSZ, SIG_IGN);  // a write past `ulimit -f` then fails like any other
  try {
    const int status = run_command_line(penta::catalogue(), argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw penta::ResourceError(
          fmt::format("cannot write to standard output: {}", std::strerror(errno)));
    }
    return status;
  } catch (const penta::InputError& error) {
    return fail(exit_usage, error.what());
  } catch (const std::bad_alloc&) {
    return fail(exit_resource, "out of memory; use a smaller size, or more memory");
  } catch (const std::exception& error) {
    return fail(exit_resource, error.what());
  }
}
