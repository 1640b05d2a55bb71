#include "tools/bench/serving/subprocess.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <iterator>
#include <system_error>

#include "persistence/child_process.h"

namespace yonder::bench::serving {

Subprocess::Subprocess(std::vector<std::string> command, std::filesystem::path log)
    : log_(std::move(log)) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t at = 0; at < command.size(); ++at) arguments[at] = command[at].data();
  const Descriptor out(open(log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  pid_ = out.number() < 0 ? -1 : fork();
  if (pid_ < 0)
    throw std::system_error(errno, std::generic_category(), "cannot start " + command[0]);
  if (pid_ > 0) return;
  // Other threads may have held locks at the fork, so this makes system calls and nothing else.
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  dup2(out.number(), STDOUT_FILENO);
  dup2(out.number(), STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  execv(arguments[0], arguments.data());
  _exit(127);
}

Subprocess::~Subprocess() {
  for (const int signal : {SIGTERM, SIGKILL}) {
    if (!running()) return;
    kill(pid_, signal);
    wait_until([this] { return !running(); }, std::chrono::minutes(1));
  }
}

bool Subprocess::running() {
  ended_ = ended_ || waitpid(pid_, nullptr, WNOHANG) != 0;
  return !ended_;
}

std::string Subprocess::output() const {
  std::ifstream file(log_);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace yonder::bench::serving
