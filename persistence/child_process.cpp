#include "persistence/child_process.h"

#include <fcntl.h>
#include <grp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <thread>

namespace yonder {
namespace {

constexpr int child_folder = 3;

bool become(Account account) {
  return geteuid() == account.user ||
         (setgroups(0, nullptr) == 0 && setgid(account.group) == 0 && setuid(account.user) == 0);
}

// Other threads may have held locks at the fork, so this makes system calls and nothing else.
[[noreturn]] void run_child(const Launch& launch, char* const* arguments) {
  setsid();
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  if (dup2(launch.folder, child_folder) < 0 || fcntl(child_folder, F_SETFD, 0) < 0) _exit(126);
  closefrom(child_folder + 1);
  if (!become(launch.account) || chdir("/") != 0) _exit(126);
  // Each open takes the lowest free number.
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) close(standard);
  if (open("/dev/null", O_RDONLY) != STDIN_FILENO ||
      openat(child_folder, launch.log.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600) < 0 ||
      dup(STDOUT_FILENO) < 0)
    _exit(126);

  const std::array<char*, 1> no_environment{};
  execve(arguments[0], arguments, no_environment.data());
  constexpr std::string_view complaint = "the program cannot be run by the folder's owner\n";
  _exit(write(STDERR_FILENO, complaint.data(), complaint.size()) < 0 ? 126 : 127);
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

ChildProcess::ChildProcess(Launch launch) {
  std::vector<char*> arguments(launch.command.size() + 1);
  for (std::size_t at = 0; at < launch.command.size(); ++at)
    arguments[at] = launch.command[at].data();
  pid_ = fork();
  if (pid_ == 0) run_child(launch, arguments.data());
  if (pid_ < 0)
    throw std::system_error(errno, std::generic_category(), "cannot start " + launch.command[0]);
}

ChildProcess::~ChildProcess() {
  for (const int signal : {SIGINT, SIGQUIT, SIGKILL}) {
    if (!running()) return;
    kill(pid_, signal);
    kill(pid_, SIGCONT);
    wait_until([this] { return !running(); }, std::chrono::seconds(signal == SIGINT ? 60 : 10));
  }
}

bool ChildProcess::running() {
  int status = -1;
  if (!status_ && waitpid(pid_, &status, WNOHANG) != 0) status_ = status;
  return !status_;
}

bool wait_until(const std::function<bool()>& condition, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

}  // namespace yonder
