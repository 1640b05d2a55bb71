// The sectors that a shard runs, and what each costs. Any thread may call.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "persistence/registry.h"
#include "server/shard/sector_host.h"

namespace yonder {

class Holdings {
 public:
  // Its cost starts as `millicores`, which its last owner measured.
  void add(std::shared_ptr<SectorHost> host, std::int32_t millicores, Instant now,
           Instant settled_at);
  void remove(const std::string& sector);

  // Null when there is none.
  std::shared_ptr<SectorHost> find(const std::string& sector) const;
  std::vector<std::shared_ptr<SectorHost>> all() const;

  struct Measures {
    std::vector<SectorLoad> loads;  // of those that have loaded
    std::optional<Lease> stuck;     // it has been in one tick for `max_measures_in_a_tick` of these
  };
  // Counted in measures, since a process that was frozen as a whole is no sector's fault.
  static constexpr int max_measures_in_a_tick = 60;
  Measures measure(Instant now);

 private:
  struct Holding {
    std::shared_ptr<SectorHost> host;
    double millicores = 0;
    Instant settled_at;
    Instant measured_at;
    SectorHost::Gauges gauges;  // as they were then
    int measures_in_a_tick = 0;

    void measure(Instant now);
  };

  mutable std::mutex mutex_;
  std::map<std::string, Holding> holdings_;
};

}  // namespace yonder
