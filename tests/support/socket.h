#pragma once

#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdint>
#include <string>

namespace yonder::test {

class Socket {
 public:
  explicit Socket(std::uint16_t port) {
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(file_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  }
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket() { close(file_); }

  // Returns all that comes before the server closes.
  std::string ask(const std::string& request) const {
    send(file_, request.data(), request.size(), MSG_NOSIGNAL);
    std::string reply;
    for (char byte = 0; recv(file_, &byte, 1, 0) == 1;) reply += byte;
    return reply;
  }

 private:
  int file_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

}  // namespace yonder::test
