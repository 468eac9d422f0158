#include "io/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <thread>

#include <penta/error.hpp>

#include "core/environment.hpp"
#include "core/threads.hpp"
#include "io/descriptor.hpp"

namespace penta {
namespace {

constexpr int signal_status_base = 128;

[[noreturn]] void refuse_start(const std::string& what, int error) {
  throw ResourceError(fmt::format("cannot run {}: {}", what, std::strerror(error)));
}

/// One of a child's standard streams. Unlike a pipe it never fills up, so neither side can block.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view contents = {}) : file_(memfd_create("penta", MFD_CLOEXEC)) {
    if (pwrite(number(), contents.empty() ? "" : contents.data(), contents.size(), 0) !=
        static_cast<ssize_t>(contents.size())) {
      refuse_start("a program", errno);
    }
  }

  [[nodiscard]] int number() const { return file_.number(); }

  [[nodiscard]] std::string contents() const {
    std::string text(lseek(number(), 0, SEEK_END), '\0');
    text.resize(std::max<ssize_t>(0, pread(number(), text.data(), text.size(), 0)));
    return text;
  }

 private:
  Descriptor file_;
};

/// By the numbers of their descriptors.
using Streams = std::array<MemoryFile, 3>;

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (!command.environment.contains(name)) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : command.environment) {
    entries.push_back(fmt::format("{}={}", name, value));
  }
  return entries;
}

std::vector<char*> null_terminated(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = const_cast<char*>(words[i].c_str());
  return pointers;
}

pid_t start(const Command& command, const Streams& streams) {
  // After fork() in a threaded program the child may not allocate, so all is laid out before.
  const std::string& program = command.arguments.at(0);
  const std::vector<std::string> environment = environment_of(command);
  const std::vector<char*> argv = null_terminated(command.arguments);
  const std::vector<char*> envp = null_terminated(environment);
  const std::vector<int>& cpus = allowed_cpus();
  const pid_t parent = getpid();

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) refuse_start(program, errno);
  const Descriptor failure_in(ends[0]);
  Descriptor failure_out(ends[1]);

  const pid_t child = fork();
  if (child < 0) refuse_start(program, errno);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(EXIT_FAILURE);
    signal(SIGPIPE, SIG_DFL);
    bind_this_thread(cpus);
    for (int stream = 0; stream < std::ssize(streams); ++stream)
      dup2(streams[stream].number(), stream);
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0) {
      execvpe(argv[0], argv.data(), envp.data());
    }
    const int error = errno;
    _exit(write(failure_out.number(), &error, sizeof(error)) > 0 ? EXIT_FAILURE : EXIT_SUCCESS);
  }

  failure_out.close();
  int error = 0;
  if (TEMP_FAILURE_RETRY(read(failure_in.number(), &error, sizeof(error))) > 0) {
    waitpid(child, nullptr, 0);
    refuse_start(program, error);
  }
  return child;
}

/// Whether the child ended in time. It is left for waitpid() to collect.
bool ends_within(pid_t child, double seconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (std::chrono::steady_clock::now() < deadline) {
    siginfo_t event{};
    if (waitid(P_PID, child, &event, WEXITED | WNOHANG | WNOWAIT) != 0) return true;
    if (event.si_pid != 0) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return false;
}

}  // namespace

Finished run_command(const Command& command) {
  const Streams streams{MemoryFile(command.input), MemoryFile(), MemoryFile()};
  const pid_t child = start(command, streams);
  if (command.timeout_seconds && !ends_within(child, *command.timeout_seconds))
    kill(child, SIGKILL);
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) {
    refuse_start(command.arguments.front(), errno);
  }
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : signal_status_base + WTERMSIG(status),
          .out = streams[STDOUT_FILENO].contents(),
          .err = streams[STDERR_FILENO].contents()};
}

bool is_installed(const std::string& program) {
  std::istringstream folders(environment_variable("PATH").value_or(""));
  for (std::string folder; std::getline(folders, folder, ':');) {
    const std::filesystem::path candidate = std::filesystem::path(folder) / program;
    if (access(candidate.c_str(), X_OK) == 0 && is_regular_file(candidate)) return true;
  }
  return false;
}

}  // namespace penta
