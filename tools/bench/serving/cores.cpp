#include "tools/bench/serving/cores.h"

#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "tools/bench/serving/busy_shard.h"

namespace yonder::bench::serving {
namespace {

constexpr std::int32_t clearly_slowed_percent = 85;

// Confines all of the process's threads, and frees them as it ends.
class Confinement {
 public:
  Confinement() {
    if (sched_getaffinity(0, sizeof(allowed_), &allowed_) != 0 || CPU_COUNT(&allowed_) < 2)
      throw std::runtime_error("this benchmark needs two cores");
  }
  Confinement(const Confinement&) = delete;
  ~Confinement() { apply(allowed_); }

  void to_cores(int count) const {
    cpu_set_t chosen{};
    for (int core = 0; CPU_COUNT(&chosen) < count; ++core)
      if (CPU_ISSET(core, &allowed_)) CPU_SET(core, &chosen);
    apply(chosen);
  }

 private:
  static void apply(const cpu_set_t& cores) {
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task"))
      sched_setaffinity(std::stoi(thread.path().filename()), sizeof(cores), &cores);
  }

  cpu_set_t allowed_{};
};

double median_of(std::vector<Toil> toils, double Toil::* rate) {
  std::ranges::sort(toils, {}, rate);
  return toils.at(toils.size() / 2).*rate;
}

// The first figure alone would flatter a tempo that has not caught up with the ticks' length, and
// the second alone sectors that take turns. So the worse one counts.
Report report_of(const std::vector<Toil>& ones, const std::vector<Toil>& twos) {
  const auto by = [&](double Toil::* rate) {
    return Report{1e9 / median_of(twos, rate), 1e9 / median_of(ones, rate), "ns a body-tick"};
  };
  const Report delivered = by(&Toil::bodies_per_s);
  const Report ticking = by(&Toil::bodies_per_ticking_s);
  Report report = delivered.ratio() > ticking.ratio() ? delivered : ticking;
  report.figures = {{"speed_up", 1 / report.ratio()},
                    {"speed_up_delivered", 1 / delivered.ratio()},
                    {"speed_up_within_ticks", 1 / ticking.ratio()},
                    {"tempo_percent", twos.back().highest_tempo_percent},
                    {"baseline_tempo_percent", ones.back().highest_tempo_percent}};
  const auto any = [&](const auto& is_so) {
    return std::ranges::any_of(ones, is_so) || std::ranges::any_of(twos, is_so);
  };
  report.fault_if(any([](const Toil& toil) { return toil.fewest_strikes == 0; }),
                  "nobody fought in one of the sectors");
  report.fault_if(any([](const Toil& toil) { return toil.highest_tempo_percent == 100; }),
                  "a sector held its tick rate, and so was not busy enough");
  return report;
}

}  // namespace

Report measure_cores(int rounds, const CoresPlan& plan) {
  for (int bodies = plan.fewest_bodies;; bodies *= 2) {
    const Confinement confinement;
    BusyShard shard(bodies);
    const auto run = [&](int cores) {
      confinement.to_cores(cores);
      return shard.run(cores, plan.round_ticks);
    };
    if (2 * bodies <= plan.most_bodies && run(1).highest_tempo_percent > clearly_slowed_percent)
      continue;
    std::vector<Toil> ones;
    std::vector<Toil> twos;
    for (int round = 0; round < rounds; ++round) {
      ones.push_back(run(1));
      twos.push_back(run(2));
    }
    Report report = report_of(ones, twos);
    report.figures.emplace_back("bodies_per_sector", bodies);
    return report;
  }
}

}  // namespace yonder::bench::serving
