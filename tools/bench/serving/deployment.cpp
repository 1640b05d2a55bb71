#include "tools/bench/serving/deployment.h"

#include <unistd.h>

#include <stdexcept>

namespace yonder::bench::serving {

Deployment::Deployment(const std::string& program, const std::filesystem::path& world, bool split) {
  const std::string any_port = "127.0.0.1:0";
  const std::vector<std::string> serve{program,   "serve",  world,    "--dev",
                                       "--admin", any_port, "--http", any_port};
  std::string log;
  if (split) {
    const std::string url = cluster_.emplace(data_.path()).url();
    start("shard", serve, {"--role", "shard", "--db", url, "--link", any_port});
    log = start("gateway", serve, {"--role", "gateway", "--db", url, "--game", any_port});
  } else {
    log = start("server", serve, {"--data", data_.path() / "data", "--game", any_port});
  }
  const std::string_view before = "listening: game ";
  const std::size_t at = log.find(before) + before.size();
  game_address_ = log.substr(at, log.find(',', at) - at);
}

std::map<std::string, Consumption> Deployment::consumption() const {
  std::map<std::string, Consumption> all{{"bots", consumption_of(getpid())}};
  double database_s = all.at("bots").offspring_cpu_s;
  for (const auto& [name, server] : servers_) {
    all[name] = consumption_of(server.pid());
    database_s -= all[name].cpu_s;
  }
  all["database"].cpu_s = database_s;
  return all;
}

std::string Deployment::start(const std::string& name, std::vector<std::string> command,
                              const std::vector<std::string>& flags) {
  command.insert(command.end(), flags.begin(), flags.end());
  Subprocess& server =
      servers_.try_emplace(name, std::move(command), data_.path() / (name + ".log")).first->second;
  const auto serves = [&] { return server.output().find("serving '") != std::string::npos; };
  wait_until([&] { return serves() || !server.running(); }, std::chrono::minutes(2));
  if (!serves()) throw std::runtime_error("the " + name + " did not start: " + server.output());
  return server.output();
}

}  // namespace yonder::bench::serving
