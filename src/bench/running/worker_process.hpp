#pragma once

#include <array>
#include <future>
#include <stdexcept>
#include <string>

#include "bench/running/channel.hpp"
#include "io/descriptor.hpp"
#include "io/process.hpp"

namespace penta {

/// The worker crashed, met an error, or did not answer in time. It takes no more cases.
struct WorkerLost : std::runtime_error {
  WorkerLost(const std::string& reason, bool late) : std::runtime_error(reason), timed_out(late) {}
  bool timed_out;
};

/// The sweep's hold on a worker (see worker.hpp), which ends with this object or this process.
class WorkerProcess {
 public:
  /// Runs `command` with two more arguments, the socket and the thread count.
  WorkerProcess(Command command, int threads);
  ~WorkerProcess();
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;

  /// Waits until Kokkos is up. This and receive() throw WorkerLost and Stopped.
  void await_start();

  void send(const Json& order) const { channel_.send(order); }
  Json receive(double seconds);

  [[nodiscard]] int process_id() const { return pid_; }
  [[nodiscard]] bool threads_bound() const { return threads_bound_; }

 private:
  WorkerProcess(Command command, int threads, std::array<int, 2> sockets);

  Descriptor near_end_;
  Descriptor far_end_;
  Channel channel_;
  std::future<Finished> finished_;
  int pid_ = 0;
  bool awaited_ = false;  ///< it owes an answer
  bool threads_bound_ = false;
};

}  // namespace penta
