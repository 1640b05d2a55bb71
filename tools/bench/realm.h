// The world of the `far` workload. Its sectors are alike, and are joined in pairs by a gate. Each
// has districts of a home and a workshop, and markets for the carters of the other.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/state/moment.h"
#include "sim/state/records.h"
#include "tools/bench/content_folder.h"

namespace yonder::bench {

constexpr std::int64_t people_per_district = 100;
constexpr std::int64_t people_per_carter = 20;
constexpr std::int64_t errands_per_day = 10;
// Everybody is at home when a day begins, and at work this much later.
constexpr GameSpan until_all_work = (8 * 60 + 50) * game_minute;

struct RealmPlan {
  int sectors = 2;      // an even number
  int districts = 250;  // in each; a multiple of ten
  double walk_m_per_s = 1.4;
  int day_min = 24;

  std::int64_t people() const { return people_per_district * districts * sectors; }
};

// About so many people, in full sectors once there are enough for two.
RealmPlan realm_of(std::int64_t people);

void write_realm(const ContentFolder& folder, const RealmPlan& plan);
// Households in place of `inhabitants`, for a server to found. Each member has a chest.
void write_founders(const ContentFolder& folder, const RealmPlan& plan);
// Writes it with no founders, and loads that. Throws the first error.
std::shared_ptr<const World> load_realm(const RealmPlan& plan);

// Of the moment's sector. Like a pool's newcomers, they have no row in content.
std::vector<Record> inhabitants(const Moment& start, const RealmPlan& plan);

}  // namespace yonder::bench
