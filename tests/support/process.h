// Real processes for tests. None outlives the object that started it.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/files.h"

namespace yonder::test {

// Polls until `condition` holds, and says whether it did in time.
bool eventually(const std::function<bool()>& condition,
                std::chrono::seconds patience = std::chrono::seconds(60));

class Process {
 public:
  explicit Process(std::vector<std::string> command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t pid() const { return pid_; }
  void signal(int number) const;
  bool running();
  // The exit status, or 128 plus the signal that ended it.
  int wait();
  std::string out() const { return read_file(logs_.path() / "out"); }
  std::string err() const { return read_file(logs_.path() / "err"); }

 private:
  void reap(int options);

  ScratchDir logs_;
  pid_t pid_ = 0;
  std::optional<int> status_;
};

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

std::vector<std::string> yonder_command(std::vector<std::string> arguments);
Finished run_yonder(std::vector<std::string> arguments);

}  // namespace yonder::test
