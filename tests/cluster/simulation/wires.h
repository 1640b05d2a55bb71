// The network between simulated processes. Like TCP it loses and reorders nothing within a pipe:
// a partition holds messages up, in one direction or both, until it heals or the pipe is broken.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/link/network.h"
#include "tests/cluster/simulation/process.h"

namespace yonder::cluster {

class Wires {
 public:
  explicit Wires(Scheduler& scheduler) : scheduler_(scheduler) {}

  // The process's address is its name.
  std::unique_ptr<Network> plug(Process& process);
  // For one that has died. Its peers are told, unless its machine has vanished with it.
  void unplug(const Process& process, bool silently);

  void hold_up(const Process& from, const Process& to, Time time);
  // Drops what is on its way, and tells each end in its own time. Says whether there was one.
  bool break_a_pipe();

  Time longest_delay = 1ms;

 private:
  class Socket;
  class End;

  struct Listener {
    Process* process;
    Network::Accept accept;
  };

  std::shared_ptr<Pipe> dial(Process& from, const std::string& address,
                             std::shared_ptr<Receiver> receiver);
  void connect(const std::shared_ptr<End>& dialler);
  Time delay(const std::string& from, const std::string& to);

  Scheduler& scheduler_;
  std::map<std::string, Listener> listeners_;
  std::map<std::pair<std::string, std::string>, Time> held_until_;
  std::vector<std::shared_ptr<End>> ends_;
};

}  // namespace yonder::cluster
