#include "server/shard/pacer.h"

#include <algorithm>

namespace yonder {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t least_samples = 3;
// Of a tick's period. The rest is for commits and for noise.
constexpr std::int64_t usable_percent = 90;
// Clients are not told of a quicker tempo for less than this.
constexpr std::int32_t least_rise_percent = 5;
constexpr int calm_seconds_to_end_thrift = 10;

Instant::duration median_of(std::vector<Pacer::Sample>& samples,
                            Instant::duration Pacer::Sample::* measure) {
  const auto middle = samples.begin() + std::ssize(samples) / 2;
  std::ranges::nth_element(samples, middle, {}, measure);
  return (*middle).*measure;
}

}  // namespace

void Pacer::note(Instant now, Sample tick) {
  if (samples_.empty()) first_sample_at_ = now;
  samples_.push_back(tick);
  if (now - first_sample_at_ < 1s || samples_.size() < least_samples) return;
  heavy_ = median_of(samples_, &Sample::computed) > full_tick_period / (heavy_ ? 3 : 2);
  judge(median_of(samples_, &Sample::taken));
  samples_.clear();
}

void Pacer::judge(Instant::duration taken) {
  const auto possible = static_cast<std::int32_t>(std::clamp<std::int64_t>(
      full_tick_period * usable_percent / std::max<Instant::duration>(taken, 1us), 1, 100));
  calm_seconds_ = taken < full_tick_period / 2 ? calm_seconds_ + 1 : 0;
  if (!tempo_.thrifty)
    tempo_.thrifty = possible < 100;
  else if (calm_seconds_ >= calm_seconds_to_end_thrift)
    tempo_ = {};
  else if (possible < tempo_.percent ||
           possible >= std::min(100, tempo_.percent + least_rise_percent))
    tempo_.percent = possible;
}

}  // namespace yonder
