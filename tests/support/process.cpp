#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "sim/core/require.h"

namespace yonder::test {

bool eventually(const std::function<bool()>& condition, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

Process::Process(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t at = 0; at < command.size(); ++at) arguments[at] = command[at].data();
  const std::string out = logs_.path() / "out";
  const std::string err = logs_.path() / "err";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
  const int error = posix_spawnp(&pid_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  require(error == 0, "the program can be started");
}

Process::~Process() {
  // SIGTERM first, so that a server takes its private database down with it.
  signal(SIGTERM);
  if (!eventually([this] { return !running(); }, std::chrono::seconds(20))) signal(SIGKILL);
  wait();
}

void Process::signal(int number) const {
  if (!status_) kill(pid_, number);
}

bool Process::running() {
  reap(WNOHANG);
  return !status_;
}

int Process::wait() {
  while (!status_) reap(0);
  return *status_;
}

void Process::reap(int options) {
  int status = 0;
  if (!status_ && waitpid(pid_, &status, options) == pid_)
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::vector<std::string> yonder_command(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), YONDER_PROGRAM);
  return arguments;
}

Finished run_yonder(std::vector<std::string> arguments) {
  Process process(yonder_command(std::move(arguments)));
  const int status = process.wait();
  return {status, process.out(), process.err()};
}

}  // namespace yonder::test
