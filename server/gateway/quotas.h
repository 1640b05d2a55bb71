// What one account may take of a gateway: so many streams at once, and joins at a steady rate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "server/gateway/limits.h"
#include "server/gateway/throttle.h"

namespace yonder {

class Quotas {
 public:
  explicit Quotas(const GatewayLimits& limits) : joins_per_second_(limits.joins_per_second) {}

  // Says whether the account had fewer than `most_streams`. If so, `leave` is owed.
  bool enter(const std::string& account, std::size_t most_streams) {
    const Throttle joins(joins_per_second_, 2 * static_cast<std::int64_t>(most_streams));
    Use& use = uses_.try_emplace(account, Use{0, joins}).first->second;
    if (use.streams >= most_streams) return false;
    ++use.streams;
    return true;
  }
  void leave(const std::string& account) { --uses_.at(account).streams; }
  bool admit_join(const std::string& account, Instant now) {
    return uses_.at(account).joins.admit(now);
  }

  void expire(Instant now) {
    std::erase_if(uses_, [&](const auto& entry) {
      return entry.second.streams == 0 && entry.second.joins.is_rested(now);
    });
  }

 private:
  struct Use {
    std::size_t streams = 0;
    Throttle joins;
  };

  int joins_per_second_;
  std::map<std::string, Use> uses_;
};

}  // namespace yonder
