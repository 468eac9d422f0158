#include "bench/running/worker_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>

#include <cerrno>
#include <chrono>
#include <cstring>

#include <penta/error.hpp>

#include "bench/running/stop_signal.hpp"

namespace penta {
namespace {

constexpr double start_seconds = 120;
constexpr std::chrono::seconds exit_time(5);
constexpr int slice_milliseconds = 50;
constexpr std::size_t error_text_kept = 400;
constexpr int signal_base = 128;

/// Only the second end is inherited by the worker.
std::array<int, 2> socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw ResourceError(fmt::format("cannot start a worker: {}", std::strerror(errno)));
  }
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  return ends;
}

std::string cause_of_death(const Finished& finished) {
  const std::string cause =
      finished.status > signal_base
          ? fmt::format("its process died ({})", strsignal(finished.status - signal_base))
          : fmt::format("its process ended with status {}", finished.status);
  std::string words = finished.err.substr(0, finished.err.find_last_not_of(" \n") + 1);
  if (words.size() > error_text_kept) words.erase(0, words.size() - error_text_kept);
  std::ranges::replace(words, '\n', ' ');
  return words.empty() ? cause : cause + ": " + words;
}

}  // namespace

WorkerProcess::WorkerProcess(Command command, int threads)
    : WorkerProcess(std::move(command), threads, socket_pair()) {}

WorkerProcess::WorkerProcess(Command command, int threads, std::array<int, 2> sockets)
    : near_end_(sockets[0]), far_end_(sockets[1]), channel_(sockets[0]) {
  command.arguments.push_back(std::to_string(far_end_.number()));
  command.arguments.push_back(std::to_string(threads));
  finished_ = std::async(std::launch::async, [command = std::move(command), end = sockets[1]] {
    Finished finished;
    try {
      finished = run_command(command);
    } catch (const ResourceError& error) {
      finished = {.status = 1, .err = error.what()};
    }
    shutdown(end, SHUT_RDWR);
    return finished;
  });
}

WorkerProcess::~WorkerProcess() {
  // An idle worker leaves when its sweep hangs up.
  shutdown(near_end_.number(), SHUT_RDWR);
  if (!finished_.valid() || pid_ == 0) return;
  const auto timeout = awaited_ ? std::chrono::seconds(0) : exit_time;
  if (finished_.wait_for(timeout) != std::future_status::ready) kill(pid_, SIGKILL);
}

void WorkerProcess::await_start() {
  pid_ = receive(start_seconds).at("pid");
  threads_bound_ = receive(start_seconds).at("bound");
}

Json WorkerProcess::receive(double seconds) {
  awaited_ = true;
  // Counting slices, not reading the clock, spares a job that was suspended for a while.
  for (double waited = 0; !channel_.wait(slice_milliseconds); waited += slice_milliseconds / 1e3) {
    stop_if_signalled();
    if (waited >= seconds) throw WorkerLost(fmt::format("no answer in {:.4g} s", seconds), true);
  }
  const std::optional<Json> message = channel_.receive();
  if (!message) {
    stop_if_signalled();
    throw WorkerLost(cause_of_death(finished_.get()), false);
  }
  if (message->contains("error")) throw WorkerLost(message->at("error"), false);
  awaited_ = false;
  return *message;
}

}  // namespace penta
