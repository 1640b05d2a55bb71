// Starts a program that shares nothing with this process but one folder: no terminal, no session,
// no environment, no other descriptor and, under root, no privilege.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace yonder {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

struct Account {
  uid_t user = 0;
  gid_t group = 0;
};

// How the child reaches its folder. This path is short and plain whatever the real one is, and it
// passes through none of the folder's parents, which may be closed to the child.
constexpr std::string_view folder_of_child = "/proc/self/fd/3";

struct Launch {
  std::vector<std::string> command;  // begins with the program's full path
  int folder = -1;
  std::string log;  // a file in the folder, to which its output is added
  Account account;
};

class ChildProcess {
 public:
  explicit ChildProcess(Launch launch);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  // Interrupts it and waits; if it takes over a minute, ends it by force.
  ~ChildProcess();

  pid_t id() const { return pid_; }
  bool running();
  bool succeeded() const { return status_ == 0; }

 private:
  pid_t pid_ = 0;
  std::optional<int> status_;
};

// Polls until `condition` holds, and says whether it did in time.
bool wait_until(const std::function<bool()>& condition, std::chrono::seconds patience);

}  // namespace yonder
