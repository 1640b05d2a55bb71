#include "tools/bench/serving/consumption.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace yonder::bench::serving {

Consumption consumption_of(pid_t process) {
  const std::filesystem::path folder = "/proc/" + std::to_string(process);
  std::string line;
  if (!std::getline(std::ifstream(folder / "stat"), line)) return {};
  // The name, which is the second field of proc(5), may hold spaces.
  std::istringstream rest(line.substr(line.rfind(')') + 1));
  const std::vector<std::string> fields{std::istream_iterator<std::string>(rest), {}};
  const auto field = [&](std::size_t number) { return std::stod(fields.at(number - 3)); };
  Consumption all{.cpu_s = (field(14) + field(15)) / static_cast<double>(sysconf(_SC_CLK_TCK)),
                  .resident_bytes = field(24) * static_cast<double>(sysconf(_SC_PAGESIZE))};
  std::error_code ended;
  for (const auto& thread : std::filesystem::directory_iterator(folder / "task", ended)) {
    std::ifstream children(thread.path() / "children");
    for (pid_t child = 0; children >> child;) {
      const Consumption theirs = consumption_of(child);
      all.offspring_cpu_s += theirs.cpu_s + theirs.offspring_cpu_s;
    }
  }
  return all;
}

}  // namespace yonder::bench::serving
