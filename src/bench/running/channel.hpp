#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "bench/plans/planned_case.hpp"

namespace penta {

/// One end of the socket between a sweep and its worker. A message is a line of JSON.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}

  /// A message for an end that has gone is dropped; receive() tells of it.
  void send(const Json& message) const;

  /// Whether receive() has something to say within this time.
  [[nodiscard]] bool wait(int milliseconds) const;

  /// Waits for the next message. There is none once the other end has gone.
  std::optional<Json> receive();

 private:
  int socket_;
  std::string unread_;
};

}  // namespace penta
