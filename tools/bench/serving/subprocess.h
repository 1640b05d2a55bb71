// Another process of a benchmark. It ends with this object, and with this process however that
// ends.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace yonder::bench::serving {

class Subprocess {
 public:
  // `command` begins with the program's path. All that it prints goes to `log`.
  Subprocess(std::vector<std::string> command, std::filesystem::path log);
  Subprocess(const Subprocess&) = delete;
  // Asks it to stop, and ends it by force after a minute.
  ~Subprocess();

  pid_t pid() const { return pid_; }
  bool running();
  std::string output() const;

 private:
  std::filesystem::path log_;
  pid_t pid_ = 0;
  bool ended_ = false;
};

}  // namespace yonder::bench::serving
