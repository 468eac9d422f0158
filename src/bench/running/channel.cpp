#include "bench/running/channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "bench/results/record.hpp"

namespace penta {

void Channel::send(const Json& message) const {
  const std::string line = json_line(message);
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t sent =
        TEMP_FAILURE_RETRY(::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (sent < 0) return;
    rest.remove_prefix(sent);
  }
}

bool Channel::wait(int milliseconds) const {
  pollfd watched{.fd = socket_, .events = POLLIN};
  return unread_.find('\n') != std::string::npos || poll(&watched, 1, milliseconds) > 0;
}

std::optional<Json> Channel::receive() {
  std::array<char, 4096> piece{};
  while (unread_.find('\n') == std::string::npos) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(socket_, piece.data(), piece.size()));
    if (count <= 0) return {};
    unread_.append(piece.data(), count);
  }
  const std::string line = unread_.substr(0, unread_.find('\n') + 1);
  unread_.erase(0, line.size());
  return Json::parse(line);
}

}  // namespace penta
